function [y1,xf1,af2] = closed_loop(flow,xi1,ai2)
% A NARX net in closed loop, in matrix form, with its argument renamed.
x1_step1.xoffset = 0;
x1_step1.gain = 2;
x1_step1.ymean = 0;
b1 = [0.1;-0.2];
IW1_1 = [0.3;-0.7];
LW1_2 = [0.9 -0.3;0.4 0.5];
LW2_1 = [0.6 -0.7];
y1_step1.ymin = -1;
y1_step1.gain = 0.25;
y1_step1.xoffset = -3;

TS = size(flow,2);
xd1 = mapstd_apply(xi1,x1_step1);
xd1 = [xd1 zeros(1,1)];
ad2 = [ai2 zeros(1,1)];
y1 = zeros(1,TS);
for ts=1:TS
    xdts = mod(ts+0,2)+1;
    adts = mod(ts+1,3)+1;
    xd1(:,xdts) = mapstd_apply(flow(:,ts),x1_step1);
    tapdelay1 = reshape(xd1(:,mod(xdts-1-1,2)+1),1,1);
    tapdelay2 = reshape(ad2(:,mod(adts-[1 2]-1,3)+1),2,1);
    a1 = tansig_apply(b1 + IW1_1*tapdelay1 + LW1_2*tapdelay2);
    ad2(:,adts) = LW2_1*a1;
    y1(:,ts) = mapminmax_reverse(ad2(:,adts),y1_step1);
end
xf1 = flow(:,end);
af2 = ad2(:,mod(TS+(0:1),3)+1);
end

function y = mapstd_apply(x,settings)
y = (x - settings.xoffset) .* settings.gain + settings.ymean;
end
function a = tansig_apply(n,~)
a = tanh(n);
end
function x = mapminmax_reverse(y,settings)
x = (y - settings.ymin) ./ settings.gain + settings.xoffset;
end
