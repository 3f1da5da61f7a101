function m = matrix(data)
% Data as one full matrix of doubles.
  if iscell(data)
    data = cell2mat(data);
  end
  m = full(double(data));
end
