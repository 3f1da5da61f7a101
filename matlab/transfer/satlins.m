function a = satlins(n)
% a = satlins(n)
% n clipped to [-1, 1].
  a = backprop.transfer('satlins', n);
end
