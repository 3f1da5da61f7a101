function varargout = divideint(Q, varargin)
% [trainInd, valInd, testInd] = divideint(Q, trainRatio, valRatio, testRatio)
% Divides Q cases in turns.
  varargout = backprop.divide('divideint', Q, varargin);
end
