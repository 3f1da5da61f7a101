function [Y,Xf,Af] = old_cells(X,~,~)
  % A cascade classifier, with the underscores of older releases and a wrapped line.
  x1_step1_xoffset = [1;2];
  x1_step1_gain = [0.5;0.25];
  x1_step1_ymin = -1;
  b1 = [0.5;-0.5];
  IW1_1 = [1 -2; ...
           0.5 0.25];
  b2 = [0;0.1;-0.1];
  IW2_1 = [0.1 0.2;-0.3 0.4;0.5 -0.6];
  LW2_1 = [1 -1;-2 0.5;0.25 2];

  isCellX = iscell(X);
  if ~isCellX, X = {X}; end;
  TS = size(X,2); % timesteps
  if ~isempty(X)
    Q = size(X{1},2);
  else
    Q = 0;
  end
  Y = cell(1,TS);
  for ts=1:TS
    Xp1 = mapminmax_apply(X{1,ts},x1_step1_gain,x1_step1_xoffset,x1_step1_ymin);
    a1 = logsig_apply(repmat(b1,1,Q) + IW1_1*Xp1);
    a2 = softmax_apply(repmat(b2,1,Q) + IW2_1*Xp1 + LW2_1*a1);
    Y{1,ts} = a2;
  end
  Xf = cell(1,0);
  Af = cell(2,0);
  if ~isCellX, Y = cell2mat(Y); end
end

function y = mapminmax_apply(x,gain,xoffset,ymin)
  y = (x - xoffset) .* gain + ymin;
end
function a = logsig_apply(n)
  a = 1 ./ (1 + exp(-n));
end
function a = softmax_apply(n)
  a = exp(n) ./ sum(exp(n), 1);
end
