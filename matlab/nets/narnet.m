function varargout = narnet(varargin)
% net = narnet(feedbackDelays, hiddenSizes, feedbackMode, trainFcn)
% Predicts a series from its own past.
  varargout = backprop.call('narnet', nargout, varargin);
end
