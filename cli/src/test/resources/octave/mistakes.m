% A mistake is an error that names it, and leaves the net as it was.
net = configure(fitnet(3), rand(2, 9), rand(1, 9));
fail("net.IW{1,1} = ones(2)", 'must be a 3x2 matrix');
fail("net.trainFnc = 'trainlm'", 'no property trainFnc');
fail("net.layers{1}.transferFcn = 'compet'", 'compet.*not supported');
fail("net(rand(9, 2))", 'each case is a column');
fail("train(net, rand(2, 9), rand(9, 1))", 'transpose');
fail("train(narxnet, {1 2 3}, {1 2 3})", "net's 2 inputs");
net.trainParam.mu_dec = 7;
fail("train(net, rand(2, 9), rand(1, 9))", 'mu_dec');
assert(size(net(rand(2, 4))), [1 4]);
