% The plots that scripts end with.
x = linspace(0, 3, 40);
t = sin(x) + 0.1 * randn(size(x));
[net, tr] = train(fitnet(2), x, t);
y = net(x);
classes = full(ind2vec(1 + (x > 1) + (x > 2)));
scores = softmax(2 * classes + randn(3, 40));
calls = {@() plotperform(tr), @() plottrainstate(tr), @() ploterrhist(t - y, 'bins', 10), ...
         @() plotregression(t(tr.trainInd), y(tr.trainInd), 'Train', t, y, 'All'), ...
         @() plotfit(net, x, t), @() plotconfusion(classes, scores), @() plotroc(classes, scores), ...
         @() plotresponse(con2seq(t), con2seq(y)), @() ploterrcorr(con2seq(t - y)), ...
         @() plotinerrcorr(con2seq(x), con2seq(t - y)), @() plotpv([0 0 1; 0 1 1], [0 0 1])};
for i = 1:numel(calls)
    window = calls{i}();
    assert(~isempty([findobj(window, 'type', 'line'); findobj(window, 'type', 'patch'); findobj(window, 'type', 'image')]));
end
assert(ishghandle(plotpc([1 1], -1.5)));
close all
