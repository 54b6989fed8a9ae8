@echo off
rem Runs Kiln from this checkout, and builds it first if the jar is missing or older than a source file.
setlocal
set "KILN_CHECKOUT=%~dp0"
set "KILN_JAR=%~dp0cli\target\kiln.jar"
rem The mutex makes calls in parallel wait for one build.
powershell -NoProfile -NonInteractive -Command ^
  "Set-Location -LiteralPath $env:KILN_CHECKOUT;" ^
  "$lock = New-Object Threading.Mutex($false, 'kiln-build');" ^
  "try { [void]$lock.WaitOne() } catch [Threading.AbandonedMutexException] {};" ^
  "$jar = Get-Item -LiteralPath $env:KILN_JAR -ErrorAction Ignore;" ^
  "$sources = @(Get-Item pom.xml, *\pom.xml, *\*\pom.xml) + @(Get-Item *\src\main, *\*\src\main | Get-ChildItem -Recurse);" ^
  "if ($jar -and -not ($sources | Where-Object LastWriteTimeUtc -gt $jar.LastWriteTimeUtc)) { exit 0 };" ^
  "[Console]::Error.WriteLine('kiln: building the jar, which happens once after each change to the sources');" ^
  "mvn --batch-mode --quiet -pl cli/app -am '-Dquick' '-Dmaven.test.skip' '-Djar.only' package;" ^
  "if (-not $?) { exit 1 };" ^
  "(Get-Item -LiteralPath $env:KILN_JAR).LastWriteTimeUtc = [DateTime]::UtcNow" 1>&2
if errorlevel 1 (
  echo kiln: the jar could not be built. It takes Maven and a JDK, version 17 or later. 1>&2
  exit /b 3
)
"%~dp0cli\app\src\dist\bin\kiln.cmd" %*
