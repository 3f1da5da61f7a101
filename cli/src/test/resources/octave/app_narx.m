% The advanced NARX script of the time series app.
u = sin((1:150)' / 4) + sin((1:150)' / 1.7);
level = filter([0 0.4], [1 -0.6], tanh(u));
X = tonndata(u,false,false);
T = tonndata(level,false,false);

trainFcn = 'trainlm';
inputDelays = 1:2;
feedbackDelays = 1:2;
hiddenLayerSize = 5;
net = narxnet(inputDelays,feedbackDelays,hiddenLayerSize,'open',trainFcn);
net.inputs{1}.processFcns = {'removeconstantrows','mapminmax'};
net.inputs{2}.processFcns = {'removeconstantrows','mapminmax'};
[x,xi,ai,t] = preparets(net,X,{},T);
net.divideFcn = 'dividerand';
net.divideMode = 'time';
net.performFcn = 'mse';
net.trainParam.epochs = 40;

[net,tr] = train(net,x,t,xi,ai);

y = net(x,xi,ai);
e = gsubtract(t,y);
performance = perform(net,t,y)
valTargets = gmultiply(t,tr.valMask);
valPerformance = perform(net,valTargets,y)
view(net)

netc = closeloop(net);
netc.name = [net.name ' - Closed Loop'];
view(netc)
[xc,xic,aic,tc] = preparets(netc,X,{},T);
yc = netc(xc,xic,aic);
closedLoopPerformance = perform(net,tc,yc)

numTimesteps = size(x,2);
knownOutputTimesteps = 1:(numTimesteps-5);
predictOutputTimesteps = (numTimesteps-4):numTimesteps;
X1 = X(:,knownOutputTimesteps);
T1 = T(:,knownOutputTimesteps);
[x1,xio,aio] = preparets(net,X1,{},T1);
[y1,xfo,afo] = net(x1,xio,aio);
x2 = X(1,predictOutputTimesteps);
[netc,xic,aic] = closeloop(net,xfo,afo);
[y2,xfc,afc] = netc(x2,xic,aic);
multiStepPerformance = perform(net,T(1,predictOutputTimesteps),y2)

nets = removedelay(net);
nets.name = [net.name ' - Predict One Step Ahead'];
[xs,xis,ais,ts] = preparets(nets,X,{},T);
ys = nets(xs,xis,ais);
stepAheadPerformance = perform(nets,ts,ys)

assert([size(x); size(xi); size(ai); size(afc)], [2 148; 2 2; 2 0; 2 2]);
assert([performance closedLoopPerformance multiStepPerformance] < 1e-4);
assert(valPerformance, tr.best_vperf, 1e-12);
assert(stepAheadPerformance, performance, 1e-12);
