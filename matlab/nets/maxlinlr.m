function rate = maxlinlr(p, ~)
% rate = maxlinlr(P) or maxlinlr(P, 'bias')
% A rate at which a linear layer still learns these inputs stably.
  p = backprop.matrix(p);
  if nargin > 1
    p(end + 1, :) = 1;
  end
  rate = 0.9999 / norm(p)^2;
end
