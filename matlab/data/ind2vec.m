function vectors = ind2vec(indices, classes)
% vectors = ind2vec(indices, classes)
% A sparse column for each index, with a 1 in that row.
  if nargin < 2, classes = max(indices); end
  vectors = sparse(double(indices), 1:numel(indices), 1, classes, numel(indices));
end
