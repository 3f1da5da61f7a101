function count = numsamples(x)
% count = numsamples(X)
% The number of cases or parallel series.
  [~, count] = nnsize(x);
end
