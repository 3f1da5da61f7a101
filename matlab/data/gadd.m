function c = gadd(a, b)
% c = gadd(a, b)
% a + b for matrices and cell arrays, with sizes of 1 repeated.
  c = backprop.cellwise(@plus, a, b);
end
