function results = divide(name, data, params)
% A division function. Given data in place of a count, it gives the data's parts before the indices.
  if isscalar(data) && isnumeric(data)
    results = backprop.call(name, 3, [{data}, params]);
  else
    indices = backprop.call(name, 3, [{columns(data)}, params]);
    results = [cellfun(@(set) data(:, set), indices, 'UniformOutput', false), indices];
  end
end
