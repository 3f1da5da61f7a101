function a = purelin(n)
% a = purelin(n)
% n.
  a = backprop.transfer('purelin', n);
end
