function [data, wasMatrix] = tonndata(x, columnSamples, cellTime)
% [data, wasMatrix] = tonndata(x, columnSamples, cellTime)
% Data as a cell array with a column for each time step.
  wasMatrix = ~iscell(x);
  if ~wasMatrix
    data = x;
    if ~columnSamples, data = cellfun(@transpose, x, 'UniformOutput', false); end
  elseif ndims(x) == 3
    data = tonndata(reshape(num2cell(x, [1 2]), 1, []), columnSamples, true);
  else
    if ~columnSamples, x = x.'; end
    if cellTime, data = {x}; else, data = con2seq(x); end
  end
end
