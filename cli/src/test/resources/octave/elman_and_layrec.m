% Amplitude detection by an Elman net, and a layer-recurrent net on parallel series.
p = [sin(1:20), 2 * sin(1:20)];
t = [ones(1, 20), 2 * ones(1, 20)];
net = newelm([-2 2], [6 1], {'tansig', 'purelin'}, 'traingdx');
net.trainParam.epochs = 200;
[net, tr] = train(net, con2seq(p), con2seq(t));
a = seq2con(sim(net, con2seq(p)));
assert(mse(t - a{1}), tr.best_perf, 1e-12);
assert(tr.best_perf < var(t));

u = rand(2, 40);
X = catsamples(con2seq(u(1, :)), con2seq(u(2, 1:30)), 'pad');
T = catsamples(con2seq(filter(1, [1 -0.5], u(1, :))), con2seq(filter(1, [1 -0.5], u(2, 1:30))), 'pad');
assert([numelements(X) numsamples(X) numtimesteps(X)], [1 2 40]);
net = layrecnet(1, 3);
net.trainParam.epochs = 30;
[Xs, Xi, Ai, Ts] = preparets(net, X, T);
net = train(net, Xs, Ts, Xi, Ai);
assert(perform(net, Ts, net(Xs, Xi, Ai)) < 0.03);
