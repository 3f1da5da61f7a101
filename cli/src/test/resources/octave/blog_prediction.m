% Prediction with newff(P, T, S) and scaling by hand, as blogs teach it.
clc; clear all; close all
input = 4 * rand(200, 2) - 2;
output = input(:,1).^2 + input(:,2).^2;
[m, n] = sort(rand(1, 200));
input_train = input(n(1:170),:)';  output_train = output(n(1:170))';
input_test = input(n(171:200),:)'; output_test = output(n(171:200))';
[inputn,inputps] = mapminmax(input_train);
[outputn,outputps] = mapminmax(output_train,0,1);
net = newff(inputn,outputn,7,{'tansig','purelin'},'trainlm');
net.trainParam.epochs = 100;
net.trainParam.lr = 0.1;
net.trainParam.goal = 0.00004;
net.trainParam.showWindow = false;
net.divideFcn = '';
[net, tr] = train(net,inputn,outputn);
inputn_test = mapminmax('apply',input_test,inputps);
BPoutput = mapminmax('reverse',sim(net,inputn_test),outputps);

assert(max(abs(BPoutput - output_test)) < 0.4);
assert(tr.stop, 'Performance goal met.');
assert(mapminmax.apply(input_test, inputps), inputn_test);
assert(minmax(outputn), [0 1], 1e-15);
