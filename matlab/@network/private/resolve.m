function [index, names] = resolve(props, index)
% Spells an index's property names as the net does, since MATLAB takes net.iw for net.IW.
  if strcmpi(index(1).subs, 'input')
    index = [substruct('.', 'inputs', '{}', {1}), index(2:end)];
  elseif strcmpi(index(1).subs, 'output')
    index = [substruct('.', 'outputs', '{}', {find(props.outputConnect, 1)}), index(2:end)];
  end
  names = {};
  for i = find(strcmp({index.type}, '.'))
    if ~isempty(names) && any(strcmp(names{end}, {'userdata', 'efficiency', 'plotParams'}))
      break
    end
    owner = subsref(props, index(1:i - 1));
    if ~isstruct(owner)
      error('backprop:badInput', 'that part of net.%s is not connected', names{end});
    end
    fields = fieldnames(owner);
    match = strcmpi(fields, index(i).subs);
    if any(match)
      index(i).subs = fields{find(match, 1)};
    elseif isempty(names) || ~endsWith(names{end}, 'Param')
      error('backprop:badInput', 'a network has no property %s here; there are %s', ...
            strjoin([names, {index(i).subs}], '.'), strjoin(fields', ', '));
    end
    names{end + 1} = index(i).subs;
  end
end
