function c = gmultiply(a, b)
% c = gmultiply(a, b)
% a .* b for matrices and cell arrays, with sizes of 1 repeated.
  c = backprop.cellwise(@times, a, b);
end
