function a = hardlims(n)
% a = hardlims(n)
% 1 from 0 up, and -1 below.
  a = backprop.transfer('hardlims', n);
end
