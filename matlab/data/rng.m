function old = rng(seed, generator)
% rng(seed), rng('default'), rng('shuffle'), settings = rng or rng(settings)
% Octave's rng, but seeding rand as MATLAB does, so that rand and a net's first weights are MATLAB's.
  if nargout > 0 || nargin == 0
    old = struct('Type', 'twister', 'Seed', 0, 'State', {{rand('twister'), randn('twister')}});
  end
  if nargin == 0
    return
  elseif nargin > 1 && ~strcmpi(generator, 'twister')
    error('backprop:badInput', 'rng: the generator must be twister');
  end
  if isstruct(seed)
    states = seed.State;
  elseif strcmpi(seed, 'shuffle')
    states = {'reset', 'reset'};
  elseif strcmpi(seed, 'default') || strcmpi(seed, 'twister')
    states = {backprop.stream(0), 0};
  else
    validateattributes(seed, {'numeric'}, {'scalar', 'integer', '>=', 0, '<', 2^32}, 'rng', 'seed');
    states = {backprop.stream(double(seed)), double(seed)};
  end
  rand('twister', states{1});
  randn('twister', states{2});
  % Octave keeps a stream for each distribution.
  cellfun(@(draw) draw('twister', states{2}), {@rande, @randg, @randp});
end
