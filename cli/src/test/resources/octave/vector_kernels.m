% Java was started with the vector module, and the environment is as it was.
assert(javaMethod('boot', 'java.lang.ModuleLayer').findModule('jdk.incubator.vector').isPresent());
assert(isempty(strfind(getenv('JAVA_TOOL_OPTIONS'), 'vector')));
assert(rand(1, 3), [0.8147 0.9058 0.1270], 5e-5);
