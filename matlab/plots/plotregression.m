function varargout = plotregression(varargin)
% plotregression(t, y) or plotregression(t1, y1, 'name1', t2, y2, 'name2', ...)
% Outputs against targets, with the fitted line and the correlation.
  [drawable, window] = begin_plot('Regression');
  varargout(1:nargout) = {window};
  if ~drawable, return, end
  [sets, names] = data_sets(varargin, 2);
  for i = 1:rows(sets)
    panel(i, rows(sets));
    [t, y] = deal(sets{i, 1}(:), sets{i, 2}(:));
    [r, m, b] = regression(t', y');
    ends = minmax(t');
    plot(t, y, 'ko', ends, m * ends + b, 'b-', ends, ends, 'k:');
    xlabel('Target'); ylabel(sprintf('Output = %.2g * target + %.2g', m, b));
    title(strtrim(sprintf('%s  R = %.5g', names{i}, r)), 'interpreter', 'none');
  end
end
