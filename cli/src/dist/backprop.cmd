@echo off
rem Starts the backprop command on Windows.
rem   JAVA_HOME  the JDK, 17 or later (default: java on the PATH)
rem   JAVA_OPTS  JVM options, which override ours: -Xmx8g, for instance
setlocal
set "BACKPROP_JAVA=java"
if defined JAVA_HOME set "BACKPROP_JAVA=%JAVA_HOME%\bin\java.exe"

rem Two collectors at once are an error, so ours gives way to any other.
set "BACKPROP_GC=-XX:+UseParallelGC"
set BACKPROP_GIVEN=x %JAVA_OPTS% %JAVA_TOOL_OPTIONS% %JDK_JAVA_OPTIONS%
set BACKPROP_GIVEN | findstr /r /c:"+Use[A-Za-z0-9]*GC" >nul && set "BACKPROP_GC="

"%BACKPROP_JAVA%" "@%~dp0jvm.options" %BACKPROP_GC% %JAVA_OPTS% -jar "%~dp0backprop-cli.jar" %*
exit /b %ERRORLEVEL%
