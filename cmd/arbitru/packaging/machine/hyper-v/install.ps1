# Makes the machine "arbitru" in Hyper-V, or gives the one that is there the system from this folder. It then starts the
# machine and shows its screen. It never deletes a data disk.
$ErrorActionPreference = 'Stop'
[string]$name = 'arbitru'

function Write-Both([string]$Romanian, [string]$English) {
    Write-Host "`n$Romanian`n$English"
}

function Stop-With([string]$Romanian, [string]$English) {
    throw "$Romanian`n$English"
}

function Read-Yes([string]$Romanian, [string]$English) {
    Write-Both $Romanian $English
    do { [string]$typed = (Read-Host 'DA / NU (YES / NO)').Trim() } until ($typed -in 'da', 'nu', 'yes', 'no')
    return $typed -in 'da', 'yes'
}

function Confirm-Step([string]$Romanian, [string]$English) {
    if (-not (Read-Yes $Romanian $English)) {
        Stop-With 'Nu s-a schimbat nimic.' 'Nothing was changed.'
    }
}

function Select-ByNumber([object[]]$Choices) {
    if ($Choices.Count -eq 1) { return $Choices[0] }
    Write-Both 'Care rețea este a laboratorului? Scrieți numărul.' "Which network is the lab's? Type its number."
    [string[]]$numbers = 1..$Choices.Count
    foreach ($number in $numbers) { Write-Host "  $number  $($Choices[[int]$number - 1].Name)" }
    do { [string]$typed = (Read-Host '>').Trim() } until ($typed -in $numbers)
    return $Choices[[int]$typed - 1]
}

# Only an external switch lets other computers reach the machine.
function Get-LabSwitch {
    [object[]]$switches = @(Get-VMSwitch | Where-Object SwitchType -eq 'External')
    if ($switches) { return Select-ByNumber $switches }
    [object[]]$adapters = @(Get-NetAdapter -Physical | Where-Object Status -eq 'Up')
    if (-not $adapters) {
        Stop-With 'Calculatorul nu este legat la nicio rețea.' 'This computer is not connected to a network.'
    }
    [string]$adapter = (Select-ByNumber $adapters).Name
    Confirm-Step "Mașina va folosi rețeaua $adapter, care se va întrerupe câteva secunde. Continuați?" `
        "The machine will share the network $adapter, which will drop for a few seconds. Go on?"
    return New-VMSwitch -Name $name -NetAdapterName $adapter -AllowManagementOS $true
}

function Copy-System([IO.FileInfo]$Disc, [string]$Folder) {
    [string]$copy = Join-Path $Folder $Disc.Name
    Copy-Item -LiteralPath $Disc.FullName -Destination $copy -Force
    return $copy
}

# Hyper-V leaves the disk of a deleted machine behind.
function Get-DataDisk([string]$Folder) {
    [string]$data = Join-Path $Folder 'arbitru-data.vhdx'
    if (Test-Path -LiteralPath $data) {
        if (Read-Yes 'Există discul de date al unei mașini mai vechi. Îl folosiți în continuare?' `
                'The data disk of an earlier machine is here. Go on using it?') {
            return $data
        }
        [string]$aside = Join-Path $Folder "arbitru-data-$(Get-Date -Format yyyy-MM-dd-HHmmss).vhdx"
        Move-Item -LiteralPath $data -Destination $aside
        Write-Both "Discul vechi, cu toate datele lui, rămâne în $aside" `
            "The old disk, with all its data, stays in $aside"
    }
    New-VHD -Path $data -SizeBytes 64GB -Dynamic -BlockSizeBytes 1MB | Out-Null
    return $data
}

function New-Machine([IO.FileInfo]$Disc, [string]$Folder) {
    [string]$switch = (Get-LabSwitch).Name
    [string]$system = Copy-System $Disc $Folder
    [string]$data = Get-DataDisk $Folder
    $machine = New-VM -Name $name -Generation 2 -MemoryStartupBytes 3GB -VHDPath $data -SwitchName $switch
    try {
        # Going back to a checkpoint would silently take submissions back too.
        Set-VM -VM $machine -ProcessorCount 2 -StaticMemory -CheckpointType Disabled `
            -AutomaticStartAction Start -AutomaticStopAction ShutDown
        $drive = Add-VMDvdDrive -VM $machine -Path $system -Passthru
        # The system's boot loader is not signed.
        Set-VMFirmware -VM $machine -EnableSecureBoot Off -FirstBootDevice $drive
    } catch {
        # The next try would take a half-made machine for a whole one. This leaves the disk.
        Remove-VM -VM $machine -Force
        throw
    }
}

function Update-Machine([object]$Machine, [IO.FileInfo]$Disc, [string]$Folder) {
    [string]$present = (Get-VMDvdDrive -VM $Machine).Path
    # A copy keeps its time, which tells two builds of one version apart.
    if ($present -and [IO.File]::GetLastWriteTimeUtc($present) -eq $Disc.LastWriteTimeUtc) { return }
    if ($Machine.State -notin 'Running', 'Off') {
        Stop-With 'Mașina este suspendată. Porniți-o, apoi încercați din nou.' `
            'The machine is saved or paused. Start it, then try again.'
    }
    [string]$change = "$([IO.Path]::GetFileName($present)) -> $($Disc.Name)"
    Confirm-Step "Mașina va fi oprită și va primi alt sistem: $change. Datele rămân. Continuați?" `
        "The machine will be shut down and given another system: $change. Its data stays. Go on?"
    if ($Machine.State -ne 'Off') { Stop-VM -VM $Machine }
    Get-VMDvdDrive -VM $Machine | Set-VMDvdDrive -Path (Copy-System $Disc $Folder)
}

function Install-Arbitru {
    if (-not (Get-Command New-VM -ErrorAction SilentlyContinue)) {
        Stop-With 'Hyper-V nu este activat. Windows Home nu îl are; acolo folosiți VirtualBox.' `
            'Hyper-V is not turned on. Windows Home does not have it; use VirtualBox there.'
    }
    [IO.FileInfo[]]$discs = @(Get-ChildItem -LiteralPath $PSScriptRoot -Filter 'arbitru-*.iso')
    if ($discs.Count -ne 1) {
        Stop-With 'În acest folder trebuie să fie un singur fișier .iso.' 'This folder must hold exactly one .iso file.'
    }
    [string]$folder = (Get-VMHost).VirtualHardDiskPath
    [IO.Directory]::CreateDirectory($folder) | Out-Null
    [object[]]$machines = @(Get-VM | Where-Object Name -eq $name)
    switch ($machines.Count) {
        0 { New-Machine $discs[0] $folder }
        1 { Update-Machine $machines[0] $discs[0] $folder }
        default { Stop-With "Mai multe mașini se numesc $name." "Several machines are called $name." }
    }
    if ((Get-VM -Name $name).State -eq 'Paused') { Resume-VM -Name $name }
    if ((Get-VM -Name $name).State -ne 'Running') { Start-VM -Name $name }
    Start-Process vmconnect -ArgumentList 'localhost', $name
    Write-Both 'Gata. Urmați ce scrie pe ecranul mașinii.' "Done. Follow what the machine's screen says."
}

[Security.Principal.WindowsPrincipal]$user = [Security.Principal.WindowsIdentity]::GetCurrent()
try {
    if (-not $user.IsInRole([Security.Principal.WindowsBuiltInRole]::Administrator)) {
        Write-Both 'Sunt necesare drepturi de administrator, iar folderul trebuie să fie pe acest calculator.' `
            "This needs an administrator's rights, and the folder must be on this computer."
        [string]$arguments = "-NoProfile -ExecutionPolicy Bypass -File `"$PSCommandPath`""
        if ((Start-Process powershell -Verb RunAs -ArgumentList $arguments -Wait -PassThru).ExitCode -eq 0) { exit }
        Stop-With 'Scriptul nu a putut porni ca administrator.' 'The script could not start as an administrator.'
    }
    Install-Arbitru
} catch {
    Write-Host "`n$($_.Exception.Message)" -ForegroundColor Red
}
Read-Host "`nEnter" | Out-Null
