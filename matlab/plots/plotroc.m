function varargout = plotroc(varargin)
% plotroc(t, y) or plotroc(t1, y1, 'name1', t2, y2, 'name2', ...)
% The receiver operating characteristic of each class.
  [drawable, window] = begin_plot('ROC');
  varargout(1:nargout) = {window};
  if ~drawable, return, end
  [sets, names] = data_sets(varargin, 2);
  for i = 1:rows(sets)
    panel(i, rows(sets));
    [tpr, fpr] = roc(sets{i, :});
    curves = [[{}, fpr]; [{}, tpr]];
    plot(curves{:}, [0 1], [0 1], 'k:');
    legend(arrayfun(@(k) sprintf('Class %d', k), 1:columns(curves), 'UniformOutput', false), ...
           'location', 'southeast');
    xlabel('False positive rate'); ylabel('True positive rate');
    title(strtrim([names{i} ' ROC']), 'interpreter', 'none');
  end
end
