function varargout = newcf(varargin)
% net = newcf(P, T, S, ...) or newcf(PR, [S1 ... SN], ...)
% As newff, wired as a cascade.
  varargout = backprop.call('newcf', nargout, varargin);
end
