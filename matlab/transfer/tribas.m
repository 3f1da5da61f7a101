function a = tribas(n)
% a = tribas(n)
% max(0, 1 - |n|).
  a = backprop.transfer('tribas', n);
end
