function panel(index, count)
% Picks one of some panels, laid out about square.
  across = ceil(sqrt(count));
  subplot(ceil(count / across), across, index);
end
