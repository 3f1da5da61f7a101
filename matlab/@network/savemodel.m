function savemodel(net, file)
% savemodel(net, file)
% Saves a net as a Backprop model, for 'backprop predict', 'backprop export' and Java.
  backprop.call('savemodel', 1, {net, make_absolute_filename(tilde_expand(file))});
end
