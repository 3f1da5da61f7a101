function [tpr, fpr, thresholds] = roc(t, y)
% [tpr, fpr, thresholds] = roc(t, y)
% The rates of true and false positives as the threshold falls; in cells if there are several rows.
  [t, y] = deal(backprop.matrix(t), backprop.matrix(y));
  for i = 1:rows(t)
    known = isfinite(t(i, :) + y(i, :));
    [scores, order] = sort(y(i, known), 'descend');
    positive = t(i, known)(order) > 0.5;
    last = [diff(scores) ~= 0, true];
    tpr{i} = [0, cumsum(positive)(last)] / max(1, nnz(positive));
    fpr{i} = [0, cumsum(~positive)(last)] / max(1, nnz(~positive));
    thresholds{i} = [max(1, scores(1)), scores(last)];
  end
  if rows(t) == 1
    [tpr, fpr, thresholds] = deal(tpr{1}, fpr{1}, thresholds{1});
  end
end
