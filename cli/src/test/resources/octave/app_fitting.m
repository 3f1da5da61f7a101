% The advanced script of the fitting app.
data = dlmread('concrete.csv', ',', 1, 0);
x = data(1:4:end, 1:8)';
t = data(1:4:end, 9)';

trainFcn = 'trainlm';
hiddenLayerSize = 6;
net = fitnet(hiddenLayerSize,trainFcn);
net.input.processFcns = {'removeconstantrows','mapminmax'};
net.output.processFcns = {'removeconstantrows','mapminmax'};
net.divideFcn = 'dividerand';
net.divideMode = 'sample';
net.divideParam.trainRatio = 70/100;
net.divideParam.valRatio = 15/100;
net.divideParam.testRatio = 15/100;
net.performFcn = 'mse';
net.plotFcns = {'plotperform','plottrainstate','ploterrhist', ...
    'plotregression', 'plotfit'};

[net,tr] = train(net,x,t);

y = net(x);
e = gsubtract(t,y);
performance = perform(net,t,y)
trainTargets = t .* tr.trainMask{1};
valTargets = t .* tr.valMask{1};
testTargets = t .* tr.testMask{1};
trainPerformance = perform(net,trainTargets,y)
valPerformance = perform(net,valTargets,y)
testPerformance = perform(net,testTargets,y)
view(net)
if (false)
    gensim(net);
end

assert(performance, mean(e.^2), 1e-9);
assert(performance < var(t) / 2);
assert([trainPerformance valPerformance testPerformance], [tr.best_perf tr.best_vperf tr.best_tperf], 1e-9);
assert(cellfun(@numel, {tr.trainInd tr.valInd tr.testInd}), [180 39 39]);
