function varargout = plotfit(net, x, t, varargin)
% plotfit(net, x, t)
% The net's curve through the targets, and the errors. The net must have one input row.
  [drawable, window] = begin_plot('Fit');
  varargout(1:nargout) = {window};
  if ~drawable, return, end
  [x, t] = deal(backprop.matrix(x), backprop.matrix(t));
  if rows(x) > 1
    title('This plot needs a net with one input row');
    return
  end
  dense = linspace(min(x), max(x), 400);
  subplot(3, 1, 1:2);
  plot(x, t(1, :), 'k.', dense, sim(net, dense)(1, :), 'b-');
  ylabel('Output and target'); title('Function fit');
  subplot(3, 1, 3);
  stem(x, t(1, :) - sim(net, x)(1, :), '.');
  xlabel('Input'); ylabel('Error');
end
