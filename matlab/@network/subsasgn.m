function net = subsasgn(net, index, value)
% Sets a property, and brings those that depend on it into line.
  if ~strcmp(index(1).type, '.')
    error('backprop:badInput', 'keep several networks in a cell array, as in nets{2} = net');
  end
  if numel(index) > 2 && strcmp(index(2).type, '{}') && strcmp(index(3).type, '.')
    % As in net.layers{:}.transferFcn = 'logsig', one value may go to several parts.
    parts = subsref(net, index(1));
    chosen = reshape(1:numel(parts), size(parts))(index(2).subs{:});
    if numel(chosen) > 1
      for k = intersect(chosen(:), find(~cellfun('isempty', parts(:))))'
        index(2).subs = {k};
        net = subsasgn(net, index, value);
      end
      return
    end
  end
  if ischar(index(end).subs) && any(strcmpi(index(end).subs, {'exampleInput', 'exampleOutput'}))
    [index(end).subs, value] = deal('range', minmax(value));
  end
  [index, names] = resolve(net.props, index);
  props = subsasgn(net.props, index, value);
  switch names{1}
    case {'IW', 'LW', 'b'}
      require_sizes(names{1}, net.props.(names{1}), props.(names{1}));
    case {'name', 'userdata', 'plotFcns', 'plotParams', 'efficiency', 'adaptParam'}
    otherwise
      if ~any(strcmp(names{1}, {'trainParam', 'performParam', 'divideParam'})) || isscalar(names)
        props = struct(backprop.first('network', cleared(props, index, names))).props;
      end
  end
  net.props = props;
end

function require_sizes(name, old, new)
  if ~iscell(new) || ~size_equal(old, new)
    error('backprop:badInput', 'net.%s must be a %dx%d cell array', name, size(old));
  end
  [i, j] = find(~cellfun(@(a, b) size_equal(a, b) || numel(a) + numel(b) == 0, old, new), 1);
  if ~isempty(i)
    error('backprop:badInput', ['net.%s{%d,%d} must be a %dx%d matrix; a net takes its sizes ' ...
                                'from configure or train'], name, i, j, size(old{i, j}));
  end
end

function props = cleared(props, index, names)
% Clears what was worked out from the old value, for Java to work out again.
  if any(strcmp(names{1}, {'trainFcn', 'performFcn', 'divideFcn'}))
    props.(strrep(names{1}, 'Fcn', 'Param')) = struct();
  end
  if numel(names) < 2
    return
  end
  part = subsref(props, index(1:2));
  isPort = any(strcmp(names{1}, {'inputs', 'outputs'}));
  switch names{2}
    case 'learnFcn'
      part.learnParam = struct();
    case 'dimensions'
      part.size = prod(part.dimensions);
    case 'processFcns'
      part.processParams = {};
    case 'range'
      if isPort, part.size = rows(part.range); end
  end
  if isPort && any(strcmp(names{2}, {'processFcns', 'processParams', 'range', 'size'}))
    part.processSettings = [];
  end
  props = subsasgn(props, index(1:2), part);
end
