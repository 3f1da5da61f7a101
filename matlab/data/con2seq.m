function steps = con2seq(x)
% steps = con2seq(x)
% The columns of a matrix as the time steps of one series.
  if iscell(x)
    steps = vertcat(cellfun(@con2seq, x, 'UniformOutput', false){:});
  else
    steps = num2cell(x, 1);
  end
end
