function state = stream(seed)
% The state of rand after MATLAB's rng(seed).
  state = javaMethod('stream', backprop.bridge(), seed);
end
