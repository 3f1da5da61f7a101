function varargout = distdelaynet(varargin)
% net = distdelaynet({delays1, delays2, ...}, hiddenSizes, trainFcn)
% A net with delays before each layer.
  varargout = backprop.call('distdelaynet', nargout, varargin);
end
