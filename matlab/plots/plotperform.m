function varargout = plotperform(tr, varargin)
% plotperform(tr)
% The error of each set by epoch, with the best epoch marked.
  [drawable, window] = begin_plot('Performance');
  varargout(1:nargout) = {window};
  if ~drawable, return, end
  curves = [tr.perf; tr.vperf; tr.tperf];
  curves(curves <= 0) = NaN;
  shown = find([true; any(isfinite(curves(2:3, :)), 2)]);
  semilogy(tr.epoch, curves(shown, :)', 'linewidth', 2);
  line(tr.best_epoch * [1 1], ylim(), 'color', 'k', 'linestyle', ':');
  legend([{'Train', 'Validation', 'Test'}(shown), {'Best'}]);
  xlabel('Epoch'); ylabel(tr.performFcn);
  if isnan(tr.best_vperf)
    title(sprintf('Best training performance is %g at epoch %d', tr.best_perf, tr.best_epoch));
  else
    title(sprintf('Best validation performance is %g at epoch %d', tr.best_vperf, tr.best_epoch));
  end
end
