function varargout = closeloop(varargin)
% [net, Xi, Ai] = closeloop(net, Xf, Af)
% Feeds a net its own outputs in place of the feedback input.
  varargout = backprop.call('closeloop', nargout, varargin);
end
