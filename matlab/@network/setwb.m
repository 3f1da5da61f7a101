function varargout = setwb(varargin)
% net = setwb(net, wb)
% Sets all weights and biases, in the order of getwb.
  varargout = backprop.call('setwb', nargout, varargin);
end
