function varargout = plotconfusion(varargin)
% plotconfusion(t, y) or plotconfusion(t1, y1, 'name1', t2, y2, 'name2', ...)
% How many cases of each target class went to each output class.
  [drawable, window] = begin_plot('Confusion');
  varargout(1:nargout) = {window};
  if ~drawable, return, end
  [sets, names] = data_sets(varargin, 2);
  for i = 1:rows(sets)
    panel(i, rows(sets));
    [wrong, counts] = confusion(sets{i, :});
    count = rows(counts);
    image(cat(3, 1 - 0.3 * eye(count), 1 - 0.3 * (~eye(count) & counts'), 1 - 0.3 * (eye(count) | counts')));
    [target, output] = ndgrid(1:count);
    text(target(:), output(:), strtrim(cellstr(num2str(counts(:)))), 'horizontalalignment', 'center');
    set(gca(), 'xtick', 1:count, 'ytick', 1:count);
    xlabel('Target class'); ylabel('Output class');
    title(strtrim(sprintf('%s  %.1f%% correct', names{i}, 100 * (1 - wrong))), 'interpreter', 'none');
  end
end
