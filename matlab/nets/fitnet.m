function varargout = fitnet(varargin)
% net = fitnet(hiddenSizes, trainFcn)
% A feedforward net for fitting a function.
  varargout = backprop.call('fitnet', nargout, varargin);
end
