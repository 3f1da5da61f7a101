function data = catsamples(varargin)
% data = catsamples(x1, x2, ...) or catsamples(x1, x2, ..., 'pad')
% Puts series side by side. 'pad' fills the shorter ones with NaN.
  if ischar(varargin{end})
    varargin(end) = [];
    steps = max(cellfun(@columns, varargin));
    for i = 1:numel(varargin)
      blank = cellfun(@(x) NaN(size(x)), varargin{i}(:, 1), 'UniformOutput', false);
      varargin{i} = [varargin{i}, repmat(blank, 1, steps - columns(varargin{i}))];
    end
  end
  if iscell(varargin{1})
    data = cellfun(@horzcat, varargin{:}, 'UniformOutput', false);
  else
    data = [varargin{:}];
  end
end
