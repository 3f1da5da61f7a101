function [Y,Xf,Af] = open_loop(X,Xi,~)
% A NARX net in open loop, in cell form.
x1_step1.xoffset = [-1;-2];
x1_step1.gain = [1;0.5];
x1_step1.ymin = -1;
x2_step1.xoffset = -3;
x2_step1.gain = 0.25;
x2_step1.ymin = -1;
b1 = [0.1;-0.2];
IW1_1 = [0.3 -0.4 0.5 0.6;-0.7 0.8 0.9 -0.1];
IW1_2 = [0.2 -0.3;0.4 0.5];
b2 = 0.05;
LW2_1 = [0.6 -0.7];
y1_step1.ymin = -1;
y1_step1.gain = 0.25;
y1_step1.xoffset = -3;

if (nargin < 2), error('The states Xi are needed; 100% of them.'); end
TS = size(X,2);
Q = size(X{1},2);
Xd1 = cell(1,3);
Xd2 = cell(1,3);
for ts=1:2
    Xd1{ts} = mapminmax_apply(Xi{1,ts},x1_step1);
    Xd2{ts} = mapminmax_apply(Xi{2,ts},x2_step1);
end
Y = cell(1,TS);
for ts=1:TS
    xdts = mod(ts+1,3)+1;
    Xd1{xdts} = mapminmax_apply(X{1,ts},x1_step1);
    Xd2{xdts} = mapminmax_apply(X{2,ts},x2_step1);
    tapdelay1 = cat(1,Xd1{mod(xdts-[0 2]-1,3)+1});
    tapdelay2 = cat(1,Xd2{mod(xdts-[1 2]-1,3)+1});
    a1 = tansig_apply(repmat(b1,1,Q) + IW1_1*tapdelay1 + IW1_2*tapdelay2);
    a2 = repmat(b2,1,Q) + LW2_1*a1;
    Y{1,ts} = mapminmax_reverse(a2,y1_step1);
end
Xf = X(:,end-1:end);
Af = cell(2,0);
end

function y = mapminmax_apply(x,settings)
y = (x - settings.xoffset) .* settings.gain + settings.ymin;
end
function a = tansig_apply(n,~)
a = 2 ./ (1 + exp(-2*n)) - 1;
end
function x = mapminmax_reverse(y,settings)
x = (y - settings.ymin) ./ settings.gain + settings.xoffset;
end
