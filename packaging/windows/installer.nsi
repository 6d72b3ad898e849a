; The installer. `packaging/run.py windows` builds it, and gives BUNDLE, ICON, VERSION and SETUP.

; Debian's NSIS makes a 64-bit installer, which Wine can run. That for Windows makes a 32-bit one.
!if /FileExists "${NSISDIR}/Stubs/zlib-amd64-unicode"
  Target amd64-unicode
!else
  Unicode true
!endif

!include LogicLib.nsh
!include MUI2.nsh

!define NAME "Genium Desk"
!define BOOTH "$INSTDIR\${NAME}.exe"
!define SHOW_TYPE "GeniumDesk.Show"
!define CLASSES "Software\Classes"
!define APPS_ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\GeniumDesk"
!define ASSOCIATIONS_CHANGED 0x08000000

Name "${NAME}"
BrandingText "${NAME} ${VERSION}"
OutFile "${SETUP}"
ManifestDPIAware true
; An operator seldom has an administrator's rights.
RequestExecutionLevel user
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
InstallDirRegKey HKCU "${APPS_ENTRY}" InstallLocation

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "${BOOTH}"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE Russian

LangString ShowFile ${LANG_ENGLISH} "${NAME} show"
LangString ShowFile ${LANG_RUSSIAN} "Выпуск ${NAME}"
LangString Running ${LANG_ENGLISH} "${NAME} is running. Close the booth and its outputs first."
LangString Running ${LANG_RUSSIAN} "${NAME} работает. Сначала закройте пульт и окна его выходов."

; Windows lets nobody write to a program that runs. Half of one must not be removed in mid-show.
!macro RequireClosed program
  ${DoWhile} ${FileExists} "${program}"
    ClearErrors
    FileOpen $0 "${program}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(Running)" /SD IDCANCEL IDRETRY`
      SetErrorLevel 2
      Quit
    ${EndIf}
  ${Loop}
!macroend

; By name, because somebody may keep shows in the program's folder.
!macro RemoveProgram
  !insertmacro RequireClosed "${BOOTH}"
  !insertmacro RequireClosed "$INSTDIR\genium-desk.exe"
  ${If} ${FileExists} "${BOOTH}"
    RMDir /r "$INSTDIR\_internal"
    RMDir /r "$INSTDIR\licences"
    RMDir /r "$INSTDIR\manual"
    Delete "$INSTDIR\genium-desk.exe"
    Delete "${BOOTH}"
  ${EndIf}
!macroend

Section
  !insertmacro RemoveProgram
  ; The first release's installer had an uninstaller of its own, which would remove this one's files.
  ReadRegStr $0 HKCU "${APPS_ENTRY}_is1" InstallLocation
  ${If} $0 == "$INSTDIR\"
    Delete "$INSTDIR\unins000.*"
    DeleteRegKey HKCU "${APPS_ENTRY}_is1"
  ${EndIf}

  SetOutPath "$INSTDIR"
  File /r "${BUNDLE}\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "${BOOTH}"
  CreateShortcut "$DESKTOP\${NAME}.lnk" "${BOOTH}"

  WriteRegStr HKCU "${CLASSES}\.genium" "" "${SHOW_TYPE}"
  WriteRegStr HKCU "${CLASSES}\${SHOW_TYPE}" "" "$(ShowFile)"
  WriteRegStr HKCU "${CLASSES}\${SHOW_TYPE}\DefaultIcon" "" "${BOOTH},0"
  WriteRegStr HKCU "${CLASSES}\${SHOW_TYPE}\shell\open\command" "" '"${BOOTH}" "%1"'
  System::Call "shell32::SHChangeNotify(i ${ASSOCIATIONS_CHANGED}, i 0, p 0, p 0)"

  WriteRegStr HKCU "${APPS_ENTRY}" DisplayName "${NAME}"
  WriteRegStr HKCU "${APPS_ENTRY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${APPS_ENTRY}" DisplayIcon "${BOOTH}"
  WriteRegStr HKCU "${APPS_ENTRY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${APPS_ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\${NAME}.lnk"
  Delete "$DESKTOP\${NAME}.lnk"
  DeleteRegKey HKCU "${CLASSES}\.genium"
  DeleteRegKey HKCU "${CLASSES}\${SHOW_TYPE}"
  DeleteRegKey HKCU "${APPS_ENTRY}"
SectionEnd
