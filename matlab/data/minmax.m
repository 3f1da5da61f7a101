function range = minmax(x)
% range = minmax(X)
% The least and the greatest value of each row.
  x = backprop.matrix(x);
  range = [min(x, [], 2), max(x, [], 2)];
end
