function varargout = patternnet(varargin)
% net = patternnet(hiddenSizes, trainFcn, performFcn)
% A classifier with a softmax output.
  varargout = backprop.call('patternnet', nargout, varargin);
end
