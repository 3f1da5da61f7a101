function varargout = narxnet(varargin)
% net = narxnet(inputDelays, feedbackDelays, hiddenSizes, feedbackMode, trainFcn)
% Predicts a series from its own past and an input's.
  varargout = backprop.call('narxnet', nargout, varargin);
end
