function a = elliotsig(n)
% a = elliotsig(n)
% n / (1 + |n|).
  a = backprop.transfer('elliotsig', n);
end
