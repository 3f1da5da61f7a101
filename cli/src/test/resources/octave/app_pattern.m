% The advanced script of the pattern recognition app.
[irisInputs, irisTargets] = iris_dataset;
x = irisInputs;
t = irisTargets;

trainFcn = 'trainscg';
hiddenLayerSize = 10;
net = patternnet(hiddenLayerSize, trainFcn);
net.input.processFcns = {'removeconstantrows','mapminmax'};
net.output.processFcns = {'removeconstantrows','mapminmax'};
net.divideFcn = 'dividerand';
net.divideMode = 'sample';
net.divideParam.trainRatio = 70/100;
net.divideParam.valRatio = 15/100;
net.divideParam.testRatio = 15/100;
net.performFcn = 'crossentropy';
net.plotFcns = {'plotperform','plottrainstate','ploterrhist', ...
    'plotconfusion', 'plotroc'};

[net,tr] = train(net,x,t);

y = net(x);
e = gsubtract(t,y);
performance = perform(net,t,y)
tind = vec2ind(t);
yind = vec2ind(y);
percentErrors = sum(tind ~= yind)/numel(tind);
valTargets = t .* tr.valMask{1};
valPerformance = perform(net,valTargets,y)
view(net)

assert(percentErrors < 0.06);
assert(performance, -mean(t(:) .* log(y(:))), 1e-9);
assert(valPerformance, tr.best_vperf, 1e-9);
[c, cm, ind, per] = confusion(t, y);
assert(c, percentErrors, 1e-12);
assert(sum(cm, 2), [50; 50; 50]);
assert(ind{1,1}, 1:50);
assert(per(1, :), [0 0 1 1]);
