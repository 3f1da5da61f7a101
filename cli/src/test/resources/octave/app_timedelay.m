% The input-output script of the time series app.
u = rand(1, 120);
X = tonndata(u,true,false);
T = tonndata(filter([0 1 -0.5], 1, u),true,false);
net = timedelaynet(1:2,3,'trainbr');
net.trainParam.epochs = 40;
[x,xi,ai,t] = preparets(net,X,T);
[net,tr] = train(net,x,t,xi,ai);
y = net(x,xi,ai);
performance = perform(net,t,y)
nets = removedelay(net);
[xs,xis,ais,ts] = preparets(nets,X,T);
stepAheadPerformance = perform(nets,ts,nets(xs,xis,ais))

assert(performance < 1e-4);
assert(stepAheadPerformance, performance, 1e-12);
assert(isempty(tr.valInd));
