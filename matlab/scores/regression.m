function [r, m, b] = regression(t, y, together)
% [r, m, b] = regression(t, y) or regression(t, y, 'one')
% For each row, or for all as one: the correlation, and the line y = m t + b.
  [t, y] = deal(backprop.matrix(t), backprop.matrix(y));
  if nargin > 2
    [t, y] = deal(t(:)', y(:)');
  end
  [r, m, b] = deal(zeros(rows(t), 1));
  for i = 1:rows(t)
    known = isfinite(t(i, :) + y(i, :));
    line = [t(i, known); ones(1, nnz(known))]' \ y(i, known)';
    [r(i), m(i), b(i)] = deal(corr(t(i, known)', y(i, known)'), line(1), line(2));
  end
end
