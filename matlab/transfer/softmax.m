function a = softmax(n)
% a = softmax(n)
% exp(n) / sum(exp(n)), column by column.
  a = backprop.transfer('softmax', n);
end
