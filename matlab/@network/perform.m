function varargout = perform(varargin)
% perf = perform(net, T, Y, EW)
% Scores outputs by net.performFcn.
  varargout = backprop.call('perform', nargout, varargin);
end
