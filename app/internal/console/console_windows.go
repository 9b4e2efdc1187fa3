package console

import (
	"os"
	"unsafe"

	"golang.org/x/sys/windows"
)

var (
	kernel32              = windows.NewLazySystemDLL("kernel32.dll")
	attachConsole         = kernel32.NewProc("AttachConsole")
	freeConsole           = kernel32.NewProc("FreeConsole")
	getConsoleProcessList = kernel32.NewProc("GetConsoleProcessList")
)

// connect reports whether standard error leads anywhere.
func connect(command bool) bool {
	if command {
		attach()
	} else if leave() {
		return false
	}
	return usable(os.Stderr)
}

// leave closes a console that was opened only for this program, as by a double
// click on a console build.
func leave() bool {
	var mode uint32
	if windows.GetConsoleMode(windows.Handle(os.Stderr.Fd()), &mode) != nil {
		return false
	}
	var ids [2]uint32
	if users, _, _ := getConsoleProcessList.Call(uintptr(unsafe.Pointer(&ids[0])), uintptr(len(ids))); users != 1 {
		return false
	}
	freed, _, _ := freeConsole.Call()
	return freed != 0
}

// attach points the streams that are not files or pipes at the parent's console.
func attach() {
	missing := map[**os.File]string{}
	for stream, device := range map[**os.File]string{&os.Stdin: "CONIN$", &os.Stdout: "CONOUT$", &os.Stderr: "CONOUT$"} {
		if !usable(*stream) {
			missing[stream] = device
		}
	}
	if len(missing) == 0 {
		return
	}
	const parent = 1<<32 - 1
	_, _, _ = attachConsole.Call(parent) // without a console, the devices do not open
	for stream, device := range missing {
		if f, err := os.OpenFile(device, os.O_RDWR, 0); err == nil {
			*stream = f
		}
	}
}

func usable(f *os.File) bool {
	kind, err := windows.GetFileType(windows.Handle(f.Fd()))
	return err == nil && kind != windows.FILE_TYPE_UNKNOWN
}

func alert(text string) {
	if wide, err := windows.UTF16PtrFromString(text); err == nil {
		_, _ = windows.MessageBox(0, wide, windows.StringToUTF16Ptr("Unmask"), windows.MB_ICONERROR|windows.MB_SETFOREGROUND)
	}
}
