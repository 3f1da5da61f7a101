function data = getelements(x, indices)
% data = getelements(x, indices)
% Some of the rows.
  data = backprop.cellwise(@(each, ~) each(indices, :), x, 0);
end
