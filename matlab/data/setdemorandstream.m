function setdemorandstream(seed)
% setdemorandstream(seed)
% rng(seed), as the toolbox's examples spell it.
  rng(floor(seed));
end
