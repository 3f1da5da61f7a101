function [wrong, counts, indices, rates] = confusion(t, y)
% [c, cm, ind, per] = confusion(t, y)
% The share that is misclassified, and cm(i,j), the cases of class i that were taken for j. A single
% row is two classes, cut at 0.5. per has each class's rates of false negatives, false positives,
% true positives and true negatives.
  [t, y] = deal(backprop.matrix(t), backprop.matrix(y));
  if rows(t) == 1
    [t, y] = deal([1 - t; t], [y < 0.5; y >= 0.5] + 0 * y);
  end
  known = find(isfinite(sum(t + y, 1)));
  classes = [vec2ind(t(:, known)); vec2ind(y(:, known))]';
  counts = accumarray(classes, 1, [rows(t), rows(t)]);
  wrong = 1 - trace(counts) / numel(known);
  indices = accumarray(classes, known', size(counts), @(cases) {sort(cases)'});
  [hits, chosen] = deal(diag(counts), sum(counts, 1)');
  missed = (sum(counts, 2) - hits) ./ max(1, numel(known) - chosen);
  rates = [missed, [chosen - hits, hits] ./ max(1, chosen), 1 - missed];
end
