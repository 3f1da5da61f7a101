function [indices, classes] = vec2ind(vectors)
% [indices, classes] = vec2ind(vectors)
% The row of the greatest value in each column.
  [~, indices] = max(full(vectors), [], 1);
  classes = rows(vectors);
end
