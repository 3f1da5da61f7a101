% Recomputing a net's output from its weights and scaling.
x = [1:20; (1:20).^2];
t = sqrt(x(1,:));
net = feedforwardnet([4 3]);
net.layers{2}.transferFcn = 'logsig';
net.trainParam.epochs = 5;
net = train(net, x, t, 'useParallel', 'no');
xn = mapminmax('apply', x, net.inputs{1}.processSettings{1});
a1 = tansig(net.IW{1} * xn + net.b{1});
a2 = logsig(net.LW{2,1} * a1 + net.b{2});
y = mapminmax('reverse', purelin(net.LW{3,2} * a2 + net.b{end}), net.outputs{3}.processSettings{1});

assert(y, net(x), 1e-12);
assert(numel({net.b{:}}), 3);
assert(softmax([0; 1; -0.5; 0.5]), [0.1674050973; 0.4550542339; 0.1015363241; 0.2760043447], 1e-9);
assert([logsig(0), hardlim(0), size(tansig(zeros(0, 3)))], [0.5 1 0 3]);
