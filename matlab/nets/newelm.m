function varargout = newelm(varargin)
% net = newelm(P, T, S, ...) or newelm(PR, [S1 ... SN], ...)
% As newff, wired as an Elman net and trained by traingdx.
  varargout = backprop.call('newelm', nargout, varargin);
end
