function disp(net)
% Prints a net's wiring and how it is trained.
  p = net.props;
  printf('    %s, %d weights and biases\n\n', p.name, p.numWeightElements);
  for j = 1:p.numInputs
    printf('    input %d:  %d rows  %s\n', j, p.inputs{j}.size, strjoin(p.inputs{j}.processFcns, ', '));
  end
  for i = 1:p.numLayers
    feeds = [sources('input', p.inputWeights(i, :)), sources('layer', p.layerWeights(i, :))];
    printf('    layer %d:  %d %s, from %s\n', i, p.layers{i}.size, p.layers{i}.transferFcn, ...
           strjoin(feeds, ' and '));
  end
  for i = find(p.outputConnect)
    printf('    output:   %d rows  %s\n', p.outputs{i}.size, strjoin(p.outputs{i}.processFcns, ', '));
  end
  printf('\n    trainFcn: %s   performFcn: %s   divideFcn: %s\n', p.trainFcn, p.performFcn, p.divideFcn);
end

function names = sources(kind, weights)
  names = {};
  for j = find(~cellfun('isempty', weights))
    names{end + 1} = sprintf('%s %d', kind, j);
    if any(weights{j}.delays)
      names{end} = [names{end} ' at delays ' mat2str(weights{j}.delays)];
    end
  end
end
