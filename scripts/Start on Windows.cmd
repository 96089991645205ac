@echo off
rem Double-click this file to run Kings Corner.
setlocal DisableDelayedExpansion
title Kings Corner
rem Unlike cd, pushd also takes a folder on the network.
pushd "%~dp0.."
if not exist pyproject.toml goto not_unpacked
rem Vite, which builds the pages, takes a # for part of an address.
if not "%CD:#=%"=="%CD%" goto bad_name

echo Starting Kings Corner. Keep this window open while people play.
if exist frontend\dist goto find_uv
echo.
echo The first start takes a few minutes, and needs the internet. It downloads:
echo   - uv and Python, which run the site, unless this computer has them
echo   - the Python packages that the site is made of
echo   - Node and the packages that build its pages
echo.

:find_uv
set "uv_program=uv.exe"
for %%p in (uv.exe) do if not "%%~$PATH:p"=="" goto serve
set "uv_program=.tools\bin\uv.exe"
if exist %uv_program% goto serve

echo Downloading uv, which installs Python programs, into "%CD%\.tools"
setlocal
rem An "unmanaged" install changes no PATH.
set "UV_UNMANAGED_INSTALL=%CD%\.tools\bin"
set "UV_INSTALL_DIR="
rem Windows's own PowerShell can't load the modules of a newer one.
set "PSModulePath="
powershell -NoProfile -ExecutionPolicy ByPass -Command "irm https://astral.sh/uv/0.14.0/install.ps1 | iex"
endlocal
if not exist %uv_program% goto no_uv

:serve
%uv_program% run --no-dev kings-corner serve --open %*
if "%errorlevel%"=="0" exit /b 0
echo.
echo Kings Corner has stopped, and the lines above say why. If something could not be
echo downloaded, check that this computer is online, and start it again.
goto wait

:not_unpacked
echo This file needs the rest of Kings Corner. If it is in a ZIP file, right-click that,
echo choose Extract All, and open this file in the new folder.
goto wait

:bad_name
echo Kings Corner can't be set up in "%CD%". Rename the folder that has # in its name.
goto wait

:no_uv
echo.
echo uv could not be downloaded. Check that this computer is online, and try again.

:wait
echo Press any key to close this window.
pause >nul
exit /b 1
