function varargout = ploterrhist(varargin)
% ploterrhist(e) or ploterrhist(e1, 'name1', e2, 'name2', ..., 'bins', bins)
% A histogram of the errors.
  [drawable, window] = begin_plot('Error Histogram');
  varargout(1:nargout) = {window};
  if ~drawable, return, end
  bins = 20;
  option = find(strcmpi(varargin, 'bins'));
  if ~isempty(option)
    bins = varargin{option + 1};
    varargin(option + [0 1]) = [];
  end
  [sets, names] = data_sets(varargin, 1);
  sets = cellfun(@(e) e(isfinite(e))(:), sets, 'UniformOutput', false);
  [~, centres] = hist(vertcat(sets{:}), bins);
  counts = cellfun(@(e) hist([e; NaN], centres)(:), sets', 'UniformOutput', false);
  bar(centres, [counts{:}], 'stacked');
  if numel(sets) > 1, legend(names); end
  xlabel('Error = target - output'); ylabel('Instances');
  title(sprintf('Error histogram with %d bins', bins));
end
