function data = getsamples(x, indices)
% data = getsamples(x, indices)
% Some of the cases or series.
  data = backprop.cellwise(@(each, ~) each(:, indices), x, 0);
end
