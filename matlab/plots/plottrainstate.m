function varargout = plottrainstate(tr)
% plottrainstate(tr)
% The gradient, the validation failures and the trainer's own states by epoch.
  [drawable, window] = begin_plot('Training State');
  varargout(1:nargout) = {window};
  if ~drawable, return, end
  states = setdiff(tr.states, {'epoch', 'time', 'perf', 'vperf', 'tperf'});
  for i = 1:numel(states)
    subplot(numel(states), 1, i);
    values = tr.(states{i});
    if all(values > 0)
      semilogy(tr.epoch, values);
    else
      plot(tr.epoch, values);
    end
    ylabel(states{i}, 'interpreter', 'none');
  end
  xlabel('Epoch');
end
