function results = call(name, wanted, args)
% Calls a toolbox function in Java, and returns its results as a cell array.
  for i = find(cellfun('isclass', args, 'network'))
    args{i} = struct(args{i}).props;
  end
  wanted = max(1, wanted);
  [stream, shared] = random_state();
  [handle, file] = mkstemp(fullfile(tempdir(), 'backprop-XXXXXX'));
  fclose(handle);
  job = [];
  unwind_protect
    save('-v6', file, 'name', 'args', 'wanted', 'stream');
    job = javaObject(backprop.bridge(), file);
    done = false;
    while ~done
      done = job.isDone();
      fputs(stdout, job.printed());
    end
    job = [];
    answer = load(file);
  unwind_protect_cleanup
    if isjava(job)
      job.cancel();
    end
    unlink(file);
  end_unwind_protect
  if isfield(answer, 'failure')
    error('backprop:badInput', '%s: %s', name, answer.failure);
  end
  if shared
    rand('twister', answer.stream);
  end
  results = answer.results;
  if isfield(results{1}, 'layerConnect')
    results{1} = network(results{1});
  end
end

function [state, shared] = random_state()
% Java draws from the stream of rand. After rand('seed', k) that is another generator, which then
% only seeds Java's.
  state = rand('twister');
  draw = rand();
  shared = ~isequal(rand('twister'), state);
  if ~shared
    state = backprop.stream(floor(draw * 2^32));
  else
    rand('twister', state);
  end
end
