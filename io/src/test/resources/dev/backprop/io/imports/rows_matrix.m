function [y1] = rows_matrix(x1)
% Laid out as recent releases write a matrix-only function with a case in each row.
%   x = Qx4 matrix, input #1
%   y = Qx3 matrix, output #1

x1_step1.keep = [1 3];
x1_step2.xoffset = [-2;10];
x1_step2.gain = [0.5;0.0125];
x1_step2.ymin = -1;
b1 = [0.25;-1.5e-1];
IW1_1 = [0.7 -1.25;1.5 0.375];
b2 = [0.1;-0.2];
LW2_1 = [0.5 -0.75;-1.125 0.625];
y1_step2.ymin = -1;
y1_step2.gain = [2;0.04];
y1_step2.xoffset = [0;100];
y1_step1.xrows = 3;
y1_step1.keep = [1 3];
y1_step1.remove = 2;
y1_step1.constants = 7;

Q = size(x1,1); % samples
x1 = x1';
temp = removeconstantrows_apply(x1,x1_step1);
xp1 = mapminmax_apply(temp,x1_step2);
a1 = tansig_apply(repmat(b1,1,Q) + IW1_1*xp1);
a2 = repmat(b2,1,Q) + LW2_1*a1;
temp = mapminmax_reverse(a2,y1_step2);
y1 = removeconstantrows_reverse(temp,y1_step1);
y1 = y1';
end

function y = removeconstantrows_apply(x,settings)
y = x(settings.keep,:);
end
function y = mapminmax_apply(x,settings)
y = (x - settings.xoffset) .* settings.gain + settings.ymin;
end
function a = tansig_apply(n,~)
a = tanh(n);
end
function x = mapminmax_reverse(y,settings)
x = (y - settings.ymin) ./ settings.gain + settings.xoffset;
end
function x = removeconstantrows_reverse(y,settings)
x(settings.keep,:) = y;
x(settings.remove,:) = settings.constants;
end
