function [x, t] = iris_dataset()
% [x, t] = iris_dataset
% Anderson's 150 irises: four measurements, and the species as one of three rows.
  lines = strsplit(strtrim(fileread(fullfile(backprop.root(), 'examples', 'iris.csv'))), "\n");
  cells = vertcat(regexp(lines(2:end), ',', 'split'){:});
  x = str2double(cells(:, 1:4))';
  [~, ~, species] = unique(cells(:, 5));
  t = full(ind2vec(species(:)'));
end
