function net = loadmodel(file)
% net = loadmodel(file)
% The net of a Backprop model, such as 'backprop import' or savemodel saves.
  net = backprop.first('loadmodel', make_absolute_filename(tilde_expand(file)));
end
