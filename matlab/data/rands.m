function w = rands(s, r)
% w = rands(s, r)
% An s-by-r matrix of numbers between -1 and 1.
  if nargin < 2, r = 1; end
  w = 2 * rand(s, r) - 1;
end
