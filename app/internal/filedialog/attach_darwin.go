//go:build !headless && cgo

package filedialog

// attach has nothing to add: the library moves to the main thread, and runs a
// floating panel that is modal to the whole program. Fyne paints on that thread,
// so the window keeps its last frame until the panel closes.
func (request) attach() (detach func()) { return func() {} }
