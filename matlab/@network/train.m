function varargout = train(varargin)
% [net, tr] = train(net, X, T, Xi, Ai, EW)
% Trains by net.trainFcn, from the present weights.
  varargout = backprop.call('train', nargout, varargin);
end
