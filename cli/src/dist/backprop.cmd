@echo off
rem Starts the backprop command on Windows.
rem   JAVA_HOME  the JDK, 17 or later (default: java on the PATH)
rem   JAVA_OPTS  JVM options, which override ours: -Xmx8g, for instance
rem With delayed expansion, which a user may have on, an argument would lose its exclamation marks.
setlocal DisableDelayedExpansion
set "BACKPROP_JAVA=java"
if not defined JAVA_HOME goto collector
set "BACKPROP_JAVA=%JAVA_HOME:"=%\bin\java.exe"
if exist "%BACKPROP_JAVA%" goto collector
echo backprop: found no Java in JAVA_HOME; set it to a JDK 17 or later 1>&2
exit /b 1

:collector
rem Two collectors at once are an error, so ours gives way to any other.
set "BACKPROP_GC=-XX:+UseParallelGC"
if not defined JAVA_OPTS if not defined JAVA_TOOL_OPTIONS if not defined JDK_JAVA_OPTIONS goto start
set BACKPROP_GIVEN=x %JAVA_OPTS% %JAVA_TOOL_OPTIONS% %JDK_JAVA_OPTIONS%
set BACKPROP_GIVEN| findstr /r /c:"+Use[A-Za-z0-9]*GC" >nul && set "BACKPROP_GC="

:start
"%BACKPROP_JAVA%" "@%~dp0jvm.options" %BACKPROP_GC% %JAVA_OPTS% -jar "%~dp0backprop-cli.jar" %*
exit /b %ERRORLEVEL%
