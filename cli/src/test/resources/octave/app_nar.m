% The NAR script of the time series app.
spots = dlmread('sunspots.csv', ',', 1, 1)';
T = tonndata(spots,true,false);

net = narnet(1:9,4,'open','trainlm');
net.input.processFcns = {'removeconstantrows','mapminmax'};
[x,xi,ai,t] = preparets(net,{},{},T);
[net,tr] = train(net,x,t,xi,ai);
y = net(x,xi,ai);
performance = perform(net,t,y)

netc = closeloop(net);
[xc,xic,aic,tc] = preparets(netc,{},{},T);
yc = netc(xc,xic,aic);
closedLoopPerformance = perform(net,tc,yc)

[x1,xio,aio,t] = preparets(net,{},{},T);
[y1,xfo,afo] = net(x1,xio,aio);
[netc,xic,aic] = closeloop(net,xfo,afo);
[y2,xfc,afc] = netc(cell(0,5),xic,aic);

nets = removedelay(net);
[xs,xis,ais,ts] = preparets(nets,{},{},T);
ys = nets(xs,xis,ais);

assert(performance < var(spots) / 3);
assert(yc{1}, y{1}, 1e-9);
assert(size(y2), [1 5]);
assert(y2{1}, ys{end}, 1e-9);
assert(fromnndata(t, true, true, false), spots(10:end));
