function varargout = adapt(varargin)
% [net, Y, E, Xf, Af] = adapt(net, X, T, Xi, Ai)
% Applies each weight's learning function after each time step.
  varargout = backprop.call('adapt', nargout, varargin);
end
