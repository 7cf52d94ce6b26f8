@echo off
rem Runs the synfp command from the jars in lib\ and plugins\ next to this script.
rem   JAVA_HOME      the Java to use, 17 or later (default: java on the PATH)
rem   JAVA_OPTS      options for the JVM, such as -Xmx256m
rem   SYNFP_PLUGINS  jars or directories of additional plug-ins, as on a class path
setlocal DisableDelayedExpansion

set "SYNFP_JAVA=java"
if not defined JAVA_HOME goto run
set "SYNFP_JAVA=%JAVA_HOME:"=%\bin\java.exe"
if exist "%SYNFP_JAVA%" goto run
echo synfp: JAVA_HOME has no bin\java.exe; set it to Java 17 or later 1>&2
exit /b 1

:run
set "SYNFP_JARS=%~dp0lib\*;%~dp0plugins\*"
if defined SYNFP_PLUGINS set "SYNFP_JARS=%SYNFP_JARS%;%SYNFP_PLUGINS%"
"%SYNFP_JAVA%" --enable-native-access=ALL-UNNAMED %JAVA_OPTS% -cp "%SYNFP_JARS%" org.synfp.cli.Synfp %*
exit /b %ERRORLEVEL%
