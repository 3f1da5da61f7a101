function varargout = mae(varargin)
% perf = mae(net, T, Y, EW) or mae(E)
% The mean absolute error. NaN does not count.
  varargout = backprop.call('mae', nargout, varargin);
end
