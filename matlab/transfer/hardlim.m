function a = hardlim(n)
% a = hardlim(n)
% 1 from 0 up, and 0 below.
  a = backprop.transfer('hardlim', n);
end
