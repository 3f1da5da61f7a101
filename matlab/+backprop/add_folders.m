function add_folders()
% Puts the toolbox on the path, and starts rand where a fresh MATLAB does.
  warning('off', 'Octave:shadowed-function', 'local'); % rng takes the place of Octave's.
  paths = backprop.folders();
  addpath(paths{:});
  rand('twister', backprop.stream(0));
end
