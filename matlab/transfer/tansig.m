function a = tansig(n)
% a = tansig(n)
% tanh(n).
  a = backprop.transfer('tansig', n);
end
