function varargout = newp(varargin)
% net = newp(P, T, transferFcn, learnFcn) or newp(PR, S, ...)
% A perceptron that has its sizes.
  varargout = backprop.call('newp', nargout, varargin);
end
