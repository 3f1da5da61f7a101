function varargout = cascadeforwardnet(varargin)
% net = cascadeforwardnet(hiddenSizes, trainFcn)
% Each layer sees the input and every layer before it.
  varargout = backprop.call('cascadeforwardnet', nargout, varargin);
end
