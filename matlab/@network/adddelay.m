function varargout = adddelay(varargin)
% net = adddelay(net, steps)
% Lengthens every input delay.
  varargout = backprop.call('adddelay', nargout, varargin);
end
