function a = compet(n)
% a = compet(n)
% 1 at the greatest value of each column, and 0 elsewhere.
  a = full(ind2vec(vec2ind(n), rows(n)));
end
