function varargout = mse(varargin)
% perf = mse(net, T, Y, EW) or mse(E)
% The mean squared error. NaN does not count.
  varargout = backprop.call('mse', nargout, varargin);
end
