function varargout = plotinerrcorr(x, e, varargin)
% plotinerrcorr(x, e)
% The correlation of the first input with the errors.
  [drawable, window] = begin_plot('Input-Error Correlation');
  varargout(1:nargout) = {window};
  if ~drawable, return, end
  plot_correlation(x, e, 'Correlation of the input with the error');
end
