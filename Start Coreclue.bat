@echo off
rem Starts Coreclue with a double click on Windows. Arguments go to `coreclue play`.
rem This only finds or fetches a Python. scripts\start.py does the rest.
setlocal
title Coreclue
set "CORECLUE_START=%~dp0scripts\start.py"
if not exist "%CORECLUE_START%" goto alone

set "USABLE=import ensurepip, sqlite3, ssl, sys; sys.exit(sys.version_info.minor not in range(11, 16))"
set "RUN=py -3"
call %RUN% -c "%USABLE%" >nul 2>nul
if %errorlevel% equ 0 goto run
set "RUN=python"
call %RUN% -c "%USABLE%" >nul 2>nul
if %errorlevel% equ 0 goto run

set "RUN=uv run --no-project --managed-python --python 3.13"
set "UV_UNMANAGED_INSTALL=%~dp0.installed\uv"
set "PATH=%PATH%;%UV_UNMANAGED_INSTALL%"
call uv --version >nul 2>nul
if %errorlevel% equ 0 goto run
echo Coreclue needs Python. Fetching it with uv, from astral.sh. This needs the internet, once. 1>&2
powershell -NoProfile -ExecutionPolicy ByPass -Command "irm https://astral.sh/uv/0.13.15/install.ps1 | iex" 1>&2
call uv --version >nul 2>nul
if %errorlevel% equ 0 goto run
echo uv could not be fetched. Check the internet connection, or install Python 3.13 from python.org, and start again. 1>&2
goto failed

:alone
echo This file needs the rest of the Coreclue folder. Right-click the ZIP file, choose Extract All, and start it from there. 1>&2
goto failed

:run
rem Without "call", which would expand a file's name a second time.
%RUN% "%CORECLUE_START%" %*
if %errorlevel% equ 0 exit /b 0

:failed
pause 1>&2
exit /b 1
