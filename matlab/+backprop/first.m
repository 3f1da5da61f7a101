function result = first(name, varargin)
% The one result of a toolbox function.
  results = backprop.call(name, 1, varargin);
  result = results{1};
end
