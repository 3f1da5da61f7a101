function [elements, samples, steps, signals] = nnsize(x)
% [elements, samples, steps, signals] = nnsize(X)
% The rows of each signal, and the numbers of cases, time steps and signals.
  if ~iscell(x), x = {x}; end
  [signals, steps] = size(x);
  elements = cellfun(@rows, x(:, 1:min(1, steps)));
  samples = max([0; cellfun(@columns, x(:))]);
end
