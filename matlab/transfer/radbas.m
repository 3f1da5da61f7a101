function a = radbas(n)
% a = radbas(n)
% exp(-n^2).
  a = backprop.transfer('radbas', n);
end
