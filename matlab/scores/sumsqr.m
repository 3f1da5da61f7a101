function total = sumsqr(x)
% total = sumsqr(x)
% The sum of the squares of the finite values.
  x = backprop.matrix(x);
  total = sumsq(x(isfinite(x)));
end
