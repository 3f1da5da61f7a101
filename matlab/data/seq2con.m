function x = seq2con(steps)
% x = seq2con(steps)
% A cell for each signal, with its time steps side by side.
  x = arrayfun(@(i) [steps{i, :}], (1:rows(steps))', 'UniformOutput', false);
end
