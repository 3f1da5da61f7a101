function varargout = dividevec(p, t, valRatio, testRatio)
% [trainV, valV, testV] = dividevec(p, t, valRatio, testRatio)
% The obsolete form of dividerand, which gives structs of P, T and indices.
  if nargin < 4, testRatio = 0; end
  [sets{1:3}] = dividerand(columns(p), 1 - valRatio - testRatio, valRatio, testRatio);
  varargout = cellfun(@(set) struct('P', p(:, set), 'T', t(:, set), 'indices', set), sets, ...
                      'UniformOutput', false);
end
