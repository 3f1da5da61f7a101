function folder = root()
% The checkout or the distribution.
  folder = fileparts(fileparts(fileparts(mfilename('fullpath'))));
end
