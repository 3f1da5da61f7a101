function varargout = newlin(varargin)
% net = newlin(P, T, inputDelays, rate) or newlin(PR, S, ...)
% A linearlayer that has its sizes.
  varargout = backprop.call('newlin', nargout, varargin);
end
