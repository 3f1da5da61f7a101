function varargout = sse(varargin)
% perf = sse(net, T, Y, EW) or sse(E)
% The sum of the squared errors. NaN does not count.
  varargout = backprop.call('sse', nargout, varargin);
end
