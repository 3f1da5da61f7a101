function varargout = plotpv(p, t, limits)
% plotpv(p, t, limits)
% A perceptron's cases in the plane, with a mark for each class.
  [drawable, window] = begin_plot('Vectors');
  varargout(1:nargout) = {window};
  if ~drawable, return, end
  [~, ~, classes] = unique(t', 'rows');
  marks = 'o+*xsd^v';
  for k = 1:max(classes)
    line(p(1, classes == k), p(2, classes == k), 'linestyle', 'none', 'marker', marks(mod(k - 1, 8) + 1));
  end
  if nargin < 3, limits = reshape((minmax(p(1:2, :)) + [-0.5 0.5])', 1, 4); end
  axis(limits);
  xlabel('P(1)'); ylabel('P(2)'); title('Vectors to be classified');
end
