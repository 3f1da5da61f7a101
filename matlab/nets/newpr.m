function varargout = newpr(varargin)
% net = newpr(P, T, S, ...)
% As newff, with a tansig output and trainscg.
  varargout = backprop.call('newpr', nargout, varargin);
end
