function varargout = dividetrain(Q, varargin)
% [trainInd, valInd, testInd] = dividetrain(Q)
% Divides Q cases so that all train.
  varargout = backprop.divide('dividetrain', Q, varargin);
end
