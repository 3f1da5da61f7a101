% Saving a trained net, and using it later.
x = rand(3, 40);
t = [sum(x); prod(x)];
net = cascadeforwardnet(3);
net.trainParam.epochs = 10;
net.userdata.note = 'kept';
net = train(net, x, t);
y = net(x);
save mynet net
save('mynet.mat', 'net', '-v7');
savemodel(net, 'mynet.model');
clear net
load mynet
assert(net(x), y);
saved = load('mynet.mat');
assert(sim(saved.net, x), y);
assert(saved.net.userdata.note, 'kept');
assert(sim(loadmodel('mynet.model'), x), y, 1e-12);
dlmwrite('mynet.csv', [x; y]', 'precision', 17);
