function varargout = divideblock(Q, varargin)
% [trainInd, valInd, testInd] = divideblock(Q, trainRatio, valRatio, testRatio)
% Divides Q cases into three blocks, in order.
  varargout = backprop.divide('divideblock', Q, varargin);
end
