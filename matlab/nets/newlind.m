function net = newlind(p, t, states)
% net = newlind(P, T, Pi)
% The linear layer with the least squared error. It has a delay for each column of Pi.
  if nargin < 3, states = {}; end
  net = newlin(p, t, 0:columns(states));
  net.trainFcn = 'trainlm';
  net.trainParam.mu = 1e-12;
  net.trainParam.min_grad = 0;
  net.trainParam.epochs = 10;
  net = train(net, p, t, states);
  net.trainFcn = 'trainb';
end
