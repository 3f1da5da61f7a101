function name = bridge()
% The Java class that answers the calls. The first use builds Backprop if need be, and starts Java.
  persistent ready
  name = 'dev.backprop.io.matlab.OctaveBridge';
  if isempty(ready)
    backprop.command('--version');
    start_java();
    javaaddpath(shipped('backprop-cli.jar', 'cli/target'));
    ready = true;
    mlock();
  end
end

function file = shipped(name, folder)
% A file at the top of the distribution, or in this folder of a checkout.
  file = fullfile(backprop.root(), name);
  if ~isfile(file)
    file = fullfile(backprop.root(), folder, name);
  end
end

function start_java()
% Octave takes JVM options only from a file in its own folders, so ours go by the environment.
  home = with_variable('JAVA_HOME', java_home());
  shared = regexp(fileread(shipped('jvm.options', 'cli/src/dist')), '^-\S+', 'match', 'lineanchors');
  options = with_variable('JAVA_TOOL_OPTIONS', [strjoin(shared) ' --add-modules=jdk.incubator.vector ' ...
                          '-XX:MaxRAMPercentage=50 ' getenv('JAVA_TOOL_OPTIONS')]);
  % The JVM announces both the variable and the module on the standard error.
  [kept, null] = deal(fopen('/dev/null', 'w'), fopen('/dev/null', 'w'));
  dup2(stderr, kept);
  dup2(null, stderr);
  unwind_protect
    modules = javaMethod('boot', 'java.lang.ModuleLayer');
  unwind_protect_cleanup
    dup2(kept, stderr);
    arrayfun(@fclose, [kept, null]);
  end_unwind_protect
  if isempty(strfind(modules.toString(), 'jdk.incubator.vector'))
    warning('backprop:plain', ['Java was started before the toolbox was added to the path, ' ...
                               'so training will be slower; call addpath first']);
  end
end

function home = java_home()
% The Java that ./backprop uses. Octave's own default need not be installed.
  home = getenv('JAVA_HOME');
  program = file_in_path(getenv('PATH'), 'java');
  if isempty(home) && ~isempty(program)
    folder = fileparts(fileparts(canonicalize_file_name(program)));
    if isfolder(fullfile(folder, 'lib', 'server'))
      home = folder;
    end
  end
end

function restorer = with_variable(name, value)
% Sets a variable of the environment for as long as the result is kept.
  old = getenv(name);
  if isempty(old)
    restorer = onCleanup(@() unsetenv(name));
  else
    restorer = onCleanup(@() setenv(name, old));
  end
  setenv(name, value);
end
