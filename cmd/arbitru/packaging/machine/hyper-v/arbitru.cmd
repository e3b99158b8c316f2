@echo off
rem A double click opens a PowerShell script in Notepad, so this file starts it.
if not exist "%~dp0install.ps1" (
	echo Dezarhivati tot, apoi deschideti arbitru.cmd din folderul nou.
	echo Extract everything, then open arbitru.cmd in the new folder.
	pause
	exit /b 1
)
powershell -NoProfile -ExecutionPolicy Bypass -File "%~dp0install.ps1"
