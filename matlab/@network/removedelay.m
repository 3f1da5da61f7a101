function varargout = removedelay(varargin)
% net = removedelay(net, steps)
% Shortens every input delay, so that the outputs come sooner.
  varargout = backprop.call('removedelay', nargout, varargin);
end
