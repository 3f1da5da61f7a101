function varargout = elmannet(varargin)
% net = elmannet(layerDelays, hiddenSizes, trainFcn)
% As layrecnet, with a gradient that ignores the delayed paths.
  varargout = backprop.call('elmannet', nargout, varargin);
end
