function net = loadobj(saved)
% Makes a net of one that MATLAB saved. One that cannot run here is left as a struct.
  net = saved;
  fields = struct(saved);
  if ~isfield(fields, 'props')
    try
      net = backprop.first('network', fields);
    catch failure
      warning('backprop:load', 'a network is loaded as a struct; %s', failure.message);
      net = fields;
    end
  end
end
