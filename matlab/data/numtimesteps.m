function count = numtimesteps(x)
% count = numtimesteps(X)
% The number of time steps.
  [~, ~, count] = nnsize(x);
end
