function varargout = crossentropy(varargin)
% perf = crossentropy(net, T, Y, EW)
% The cross-entropy per element. NaN does not count.
  varargout = backprop.call('crossentropy', nargout, varargin);
end
