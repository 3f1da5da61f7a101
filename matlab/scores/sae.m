function varargout = sae(varargin)
% perf = sae(net, T, Y, EW) or sae(E)
% The sum of the absolute errors. NaN does not count.
  varargout = backprop.call('sae', nargout, varargin);
end
