% Choosing the first weights by a search of one's own, as the GA-BP and PSO-BP scripts do.
x = linspace(0, 1, 25);
t = x .^ 2;
net = configure(feedforwardnet(2), x, t);
cost = @(wb) mse(net, t, sim(setwb(net, wb), x));
candidates = rands(net.numWeightElements, 12);
[lowest, best] = min(arrayfun(@(k) cost(candidates(:, k)), 1:12));
wb = candidates(:, best);
net.b{1} = wb(1:2);
net.iw{1,1} = reshape(wb(3:4), 2, 1);
net.b{2} = wb(5);
net.lw{2,1} = reshape(wb(6:7), 1, 2);

assert(getwb(net), wb);
assert(perform(net, t, net(x)), lowest, 1e-12);
[b, IW, LW] = separatewb(net, wb);
assert(formwb(net, b, IW, LW), wb);
