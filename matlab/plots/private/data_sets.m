function [data, names] = data_sets(args, each)
% Splits arguments such as (t1, y1, 'Train', t2, y2, 'Test') into a row of matrices for each set.
  [data, names] = deal(cell(0, each), {});
  while numel(args) >= each && ~ischar(args{1})
    data(end + 1, :) = cellfun(@backprop.matrix, args(1:each), 'UniformOutput', false);
    args(1:each) = [];
    names{end + 1} = '';
    if ~isempty(args) && ischar(args{1})
      names(end) = args(1);
      args(1) = [];
    end
  end
end
