% Scaling by premnmx and prestd, with validation and test sets as structs.
p = -1:0.02:1;
t = 30 + 10 * sin(3 * p) + randn(size(p));
[pn,minp,maxp,tn,mint,maxt] = premnmx(p,t);
val.P = pn(4:4:end);  val.T = tn(4:4:end);
test.P = pn(2:4:end); test.T = tn(2:4:end);
net = newff(minmax(pn),[8 1],{'logsig' 'purelin'},'trainlm','learngdm','mse');
net.trainParam.mem_reduc = 1;
[net,tr] = train(net,pn(1:2:end),tn(1:2:end),[],[],val,test);
a = postmnmx(sim(net,tramnmx(p,minp,maxp)),mint,maxt);

assert(regression(t, a) > 0.97);
assert(tr.best_vperf, mse(val.T - sim(net, val.P)), 1e-12);
[trainV, valV, testV] = dividevec(pn, tn, 0.2, 0.1);
assert(sort([trainV.indices valV.indices testV.indices]), 1:101);
assert([valV.P; valV.T], [pn; tn](:, valV.indices));
[ps,meanp,stdp] = prestd(t);
assert([mean(ps) std(ps)], [0 1], 1e-12);
assert(poststd(trastd(t,meanp,stdp),meanp,stdp), t, 1e-12);
