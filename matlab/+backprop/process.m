function results = process(name, wanted, args)
% A processing function. With no arguments it gives what makes mapminmax.apply(X, PS) work.
  if isempty(args)
    results = {struct('apply', @(varargin) feval(name, 'apply', varargin{:}), ...
                      'reverse', @(varargin) feval(name, 'reverse', varargin{:}))};
  else
    results = backprop.call(name, wanted, args);
  end
end
