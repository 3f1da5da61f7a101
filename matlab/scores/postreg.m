function [m, b, r] = postreg(y, t)
% [m, b, r] = postreg(y, t)
% The obsolete form of regression and plotregression.
  [r, m, b] = regression(t, y);
  plotregression(t, y);
end
