% The perceptron and the adaptive linear filter of a first course.
P = [0 0 1 1; 0 1 0 1];
T = [0 1 1 1];
net = newp([0 1; 0 1], 1);
net.trainParam.epochs = 20;
net = train(net, P, T);
assert(sim(net, P), T);

net = perceptron;
net.adaptParam.passes = 10;
[net, y, e] = adapt(net, con2seq(P), con2seq(T));
assert(sse(e), 0);

net = linearlayer(0, 0.1);
net.inputs{1}.size = 2;
net.layers{1}.dimensions = 1;
net.IW{1,1} = [0 0];
net.b{1} = 0;
[net, a] = adapt(net, {[1;2] [2;1] [2;3] [3;1]}, {4 5 7 7});
assert([a{:}], [0 2 6 5.8], 1e-12);
assert(net.IW{1,1}, [1.56 1.52], 1e-12);

P = [1 2 3];
T = [2.0 4.1 5.9];
assert(sim(newlind(P, T), P), polyval(polyfit(P, T, 1), P), 1e-9);
net = newlin(P, T, 0, maxlinlr(P, 'bias') / 2);
net.trainParam.epochs = 100;
net = train(net, P, T);
assert(sumsqr(T - sim(net, P)) < 0.05);
