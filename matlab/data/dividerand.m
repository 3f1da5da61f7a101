function varargout = dividerand(Q, varargin)
% [trainInd, valInd, testInd] = dividerand(Q, trainRatio, valRatio, testRatio)
% Divides Q cases at random.
  varargout = backprop.divide('dividerand', Q, varargin);
end
