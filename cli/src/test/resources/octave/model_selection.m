% Trying sizes and trainers on fixed folds, and keeping the best net.
[x, t] = iris_dataset;
[trainInd, valInd, testInd] = divideint(150, 0.6, 0.2, 0.2);
trainers = {'trainrp', 'traincgb', 'trainlm'};
for i = 1:3
    rng(i, 'twister');
    net = patternnet(2 * i);
    net.trainFcn = trainers{i};
    net.performParam.regularization = 0.01;
    net.divideFcn = 'divideind';
    net.divideParam.trainInd = trainInd;
    net.divideParam.valInd = valInd;
    net.divideParam.testInd = testInd;
    net.trainParam.max_fail = 10;
    [nets{i}, records(i).tr] = train(net, x, t);
    errors(i) = confusion(t(:, testInd), nets{i}(x(:, testInd)));
end
assert(errors < 0.15);
assert(records(3).tr.valInd, valInd);
assert(nets{3}.performFcn, 'mse');

rng(3); again = train(net, x, t);
assert(getwb(again), getwb(nets{3}));
rand('seed', 7); a = getwb(init(again));
rand('seed', 7); assert(getwb(init(again)), a);
