function a = poslin(n)
% a = poslin(n)
% max(0, n).
  a = backprop.transfer('poslin', n);
end
