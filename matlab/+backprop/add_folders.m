function add_folders()
% Puts the toolbox on the path and, the first time, starts rand where a fresh MATLAB does.
  persistent seeded
  warning('off', 'Octave:shadowed-function', 'local'); % rng takes the place of Octave's.
  paths = backprop.folders();
  addpath(paths{:});
  if isempty(seeded)
    rand('twister', backprop.stream(0));
    seeded = true;
    mlock();
  end
end
