function a = satlin(n)
% a = satlin(n)
% n clipped to [0, 1].
  a = backprop.transfer('satlin', n);
end
