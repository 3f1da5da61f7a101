function folder = root()
% The checkout.
  folder = fileparts(fileparts(fileparts(mfilename('fullpath'))));
end
