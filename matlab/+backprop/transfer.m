function a = transfer(name, n)
% Applies a transfer function to an array, or to each cell of one.
  if iscell(n)
    a = cellfun(@(each) backprop.transfer(name, each), n, 'UniformOutput', false);
    return
  end
  % Two more numbers keep Octave from passing a short array as a scalar or as null.
  values = [full(double(n(:))); 0; 0];
  count = int32(numel(n) / max(1, rows(n)));
  a = reshape(javaMethod('transfer', backprop.bridge(), name, values, int32(rows(n)), count), size(n));
end
