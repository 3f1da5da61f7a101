function paths = folders()
% The folders that hold the toolbox's functions.
  paths = fullfile(backprop.root(), 'matlab', {'nets', 'data', 'transfer', 'scores', 'plots'});
end
