function varargout = perceptron(varargin)
% net = perceptron(transferFcn, learnFcn)
% One layer of threshold units.
  varargout = backprop.call('perceptron', nargout, varargin);
end
