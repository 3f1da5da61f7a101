function varargout = plotpc(w, b, old)
% handles = plotpc(w, b, old)
% Adds a perceptron's boundaries to the plot of plotpv, in place of the old ones if given.
  handles = [];
  if nargin > 2, delete(old(ishghandle(old))); end
  if ~isempty(get(0, 'currentfigure'))
    limits = axis();
    for i = find(any(w, 2))'
      along = norm(limits) * [-w(i, 2); w(i, 1)] / norm(w(i, :));
      ends = -b(i) * w(i, :)' / sumsq(w(i, :)) + [-along, along];
      handles(end + 1) = line(ends(1, :), ends(2, :), 'color', 'b');
    end
    axis(limits);
  end
  varargout(1:nargout) = {handles};
end
