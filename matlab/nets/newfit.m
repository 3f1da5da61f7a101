function varargout = newfit(varargin)
% net = newfit(P, T, S, ...)
% As newff.
  varargout = backprop.call('newfit', nargout, varargin);
end
