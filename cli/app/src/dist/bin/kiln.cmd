@echo off
rem Runs Kiln's jar on the Java in JAVA_HOME, or else on the PATH. KILN_OPTS holds options for Java, such as -Xmx4g.
setlocal
if not defined KILN_JAR set "KILN_JAR=%~dp0..\lib\kiln.jar"
set "KILN_JAVA=java"
if defined JAVA_HOME set "KILN_JAVA=%JAVA_HOME%\bin\java.exe"
"%KILN_JAVA%" -XX:-UsePerfData -XX:MaxRAMPercentage=60 -Djava.awt.headless=true %KILN_OPTS% -jar "%KILN_JAR%" %*
if %ERRORLEVEL% equ 9009 (
  echo kiln: found no Java. Install Java 17 or later. 1>&2
  exit /b 3
)
exit /b %ERRORLEVEL%
