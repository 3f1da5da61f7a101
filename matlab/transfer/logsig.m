function a = logsig(n)
% a = logsig(n)
% 1 / (1 + exp(-n)).
  a = backprop.transfer('logsig', n);
end
