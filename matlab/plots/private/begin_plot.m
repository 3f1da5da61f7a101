function [drawable, window] = begin_plot(name)
% Clears the current figure for a plot. Where Octave cannot draw, warns once and lets the script go on.
  persistent warned
  window = [];
  try
    window = gcf();
  catch failure
    if isempty(warned)
      warning('backprop:noPlots', 'plots are skipped: %s', failure.message);
      warned = true;
    end
  end
  drawable = ~isempty(window);
  if drawable
    clf(window);
    set(window, 'name', name);
  end
end
