function varargout = divideind(Q, varargin)
% [trainInd, valInd, testInd] = divideind(Q, trainInd, valInd, testInd)
% Divides Q cases as given.
  varargout = backprop.divide('divideind', Q, varargin);
end
