function c = gdivide(a, b)
% c = gdivide(a, b)
% a ./ b for matrices and cell arrays, with sizes of 1 repeated.
  c = backprop.cellwise(@rdivide, a, b);
end
