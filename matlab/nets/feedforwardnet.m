function varargout = feedforwardnet(varargin)
% net = feedforwardnet(hiddenSizes, trainFcn)
% Tansig layers and a linear output, sized by the data that it first meets.
  varargout = backprop.call('feedforwardnet', nargout, varargin);
end
