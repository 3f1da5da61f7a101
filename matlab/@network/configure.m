function varargout = configure(varargin)
% net = configure(net, X, T)
% Takes sizes and scaling from the data, and draws new weights.
  varargout = backprop.call('configure', nargout, varargin);
end
