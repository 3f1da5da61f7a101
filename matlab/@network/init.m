function varargout = init(varargin)
% net = init(net)
% Draws new weights from the stream of rand.
  varargout = backprop.call('init', nargout, varargin);
end
