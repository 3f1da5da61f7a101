function varargout = ploterrcorr(e, varargin)
% ploterrcorr(e)
% The autocorrelation of the errors.
  [drawable, window] = begin_plot('Error Autocorrelation');
  varargout(1:nargout) = {window};
  if ~drawable, return, end
  plot_correlation(e, e, 'Autocorrelation of the error');
end
