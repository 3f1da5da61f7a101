function varargout = subsref(net, index)
% net(X, Xi, Ai) runs the net, and net.IW{1,1} reads a property.
  if strcmp(index(1).type, '()')
    varargout = backprop.call('sim', nargout, [{net}, index(1).subs]);
    if numel(index) > 1
      varargout = {subsref(varargout{1}, index(2:end))};
    end
  else
    varargout = {subsref(net.props, resolve(net.props, index))};
  end
end
