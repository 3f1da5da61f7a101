function varargout = getwb(varargin)
% wb = getwb(net)
% All weights and biases, as a column.
  varargout = backprop.call('getwb', nargout, varargin);
end
