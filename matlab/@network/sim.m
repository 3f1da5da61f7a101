function varargout = sim(varargin)
% [Y, Xf, Af] = sim(net, X, Xi, Ai)
% Runs a net, as net(X, Xi, Ai) does.
  varargout = backprop.call('sim', nargout, varargin);
end
