function varargout = timedelaynet(varargin)
% net = timedelaynet(inputDelays, hiddenSizes, trainFcn)
% A net that sees the past of its input.
  varargout = backprop.call('timedelaynet', nargout, varargin);
end
