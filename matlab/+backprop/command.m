function command(varargin)
% Runs ./backprop with these arguments, and fails with its message.
  words = strrep([{fullfile(backprop.root(), 'backprop')}, varargin], "'", "'\\''");
  [status, output] = system([sprintf("'%s' ", words{:}) '2>&1']);
  if status ~= 0
    error('backprop:failed', '%s', strtrim(output));
  end
end
