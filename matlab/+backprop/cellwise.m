function c = cellwise(operation, a, b)
% An operation on two matrices, or on their cells if either is a cell array.
  if ~iscell(a) && ~iscell(b)
    c = operation(a, b);
    return
  end
  if ~iscell(a), a = {a}; end
  if ~iscell(b), b = {b}; end
  shape = zeros(size(a)) + zeros(size(b));
  spread = @(cells) cells(reshape(1:numel(cells), size(cells)) + shape);
  c = cellfun(operation, spread(a), spread(b), 'UniformOutput', false);
end
