% Batch gradient descent as course notes from 2005 show it.
p = [-1 -1 2 2;0 5 0 5];
t = [-1 -1 1 1];
net = newff([-1 2; 0 5],[3,1],{'tansig','purelin'},'traingd');
assert(net.IW{1,1}(1,:), [0.9792662247 0.7717341239], 1e-9);
net.trainParam.show = 50;
net.trainParam.lr = 0.05;
net.trainParam.epochs = 100;
net.trainParam.goal = 1e-5;
[net,tr] = train(net,p,t);
a = sim(net,p)
assert(tr.perf([2 11 101]), [2.248186138 0.2093625253 0.002328569313], 1e-9);
assert(mse(t - a), tr.perf(end), 1e-12);

first = net.iw{1,1};
net = init(net);
assert(all(net.IW{1,1}(:) ~= first(:)));
net
