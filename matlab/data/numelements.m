function count = numelements(x)
% count = numelements(X)
% The rows of each signal.
  count = nnsize(x);
end
