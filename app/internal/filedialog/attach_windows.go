//go:build !headless

package filedialog

import (
	"os"

	"golang.org/x/sys/windows"
)

var (
	user32              = windows.NewLazySystemDLL("user32.dll")
	setWindowsHookEx    = user32.NewProc("SetWindowsHookExW")
	unhookWindowsHookEx = user32.NewProc("UnhookWindowsHookEx")
	callNextHookEx      = user32.NewProc("CallNextHookEx")
	setWindowLongPtr    = user32.NewProc("SetWindowLongPtrW")
	enableWindow        = user32.NewProc("EnableWindow")
	setForegroundWindow = user32.NewProc("SetForegroundWindow")
)

const (
	whCBT          = 5
	hcbtActivate   = 5
	gwlpHWNDParent = ^uintptr(7) // -8, a top-level window's owner
)

// adopter is the window that is to own the next one that this thread activates.
var adopter uintptr

var adopt = windows.NewCallback(func(code, window, details uintptr) uintptr {
	if int32(code) == hcbtActivate && adopter != 0 && window != adopter {
		owner := adopter
		adopter = 0
		_, _, _ = setWindowLongPtr.Call(window, gwlpHWNDParent, owner)
		_, _, _ = enableWindow.Call(owner, 0)
	}
	next, _, _ := callNextHookEx.Call(0, code, window, details)
	return next
})

// attach has the next dialog owned by its window, and that disabled meanwhile. The
// library names no owner, so a hook on this thread waits for the dialog. Where a
// call fails, the dialog still works.
func (d request) attach() (detach func()) {
	// The folder dialog needs this, and the library leaves it out. The thread keeps it.
	_ = windows.CoInitializeEx(0, windows.COINIT_APARTMENTTHREADED)
	// Browsing moves the working folder, and opening does not move it back.
	folder, lost := os.Getwd()
	adopter = d.owner
	hook, _, _ := setWindowsHookEx.Call(whCBT, adopt, 0, uintptr(windows.GetCurrentThreadId()))
	return func() {
		_, _, _ = unhookWindowsHookEx.Call(hook)
		if d.owner != 0 {
			_, _, _ = enableWindow.Call(d.owner, 1)
			_, _, _ = setForegroundWindow.Call(d.owner)
		}
		if lost == nil {
			_ = os.Chdir(folder)
		}
	}
}
