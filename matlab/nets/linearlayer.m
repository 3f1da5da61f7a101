function varargout = linearlayer(varargin)
% net = linearlayer(inputDelays, rate)
% One linear layer that learns by the Widrow-Hoff rule.
  varargout = backprop.call('linearlayer', nargout, varargin);
end
