function varargout = layrecnet(varargin)
% net = layrecnet(layerDelays, hiddenSizes, trainFcn)
% Each hidden layer sees its own past, and is trained through time.
  varargout = backprop.call('layrecnet', nargout, varargin);
end
