function view(net)
% view(net)
% Prints the net's wiring, where MATLAB draws it.
  disp(net);
end
