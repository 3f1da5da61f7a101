function c = gsubtract(a, b)
% c = gsubtract(a, b)
% a - b for matrices and cell arrays, with sizes of 1 repeated.
  c = backprop.cellwise(@minus, a, b);
end
