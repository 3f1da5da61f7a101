function varargout = openloop(varargin)
% [net, Xi, Ai] = openloop(net, Xf, Af)
% Gives a closed net its feedback input back.
  varargout = backprop.call('openloop', nargout, varargin);
end
