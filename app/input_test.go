//go:build !headless && cgo && linux

package app

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	fynecanvas "fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"github.com/godbus/dbus/v5"

	"unmask/app/internal/ui"
	"unmask/app/internal/window"
	"unmask/app/internal/window/windowtest"
	"unmask/app/internal/xvfb"
	"unmask/canvas"
	"unmask/canvas/tiles"
)

// probe is a view that keeps printing its state. A button in a scroller fills
// its top half, and a number field the rest.
type probe struct{ shell *window.Shell }

func (p probe) Page() window.Page {
	s := p.shell
	clicks := 0
	button := ui.NewButton("Click", nil, func() { clicks++ })
	number := ui.NewNumber("30", 0, 999)
	painted := false
	hidden := fynecanvas.NewRasterWithPixels(func(_, _, _, _ int) color.Color {
		painted = true
		return color.Transparent
	})
	hidden.Hide()
	report := func() {
		menu := strings.Contains(fmt.Sprintf("%T", s.Window.Canvas().Focused()), "menuBar")
		fmt.Printf("clicks=%d number=%s menu=%v dark=%v error=%q painted=%v\n", clicks, number.Text, menu, tiles.Palette() == canvas.Dark, s.Problem(), painted)
	}
	pad := tiles.NewPad(1) // it swallows every key
	fail := func() {
		s.Focus(pad)
		s.Fail(errors.New("bad"))
	}
	return window.Page{
		Content: ui.Rows([]float32{1, 1, 0}, container.NewVScroll(button), number, container.NewStack(pad, hidden)),
		Commands: func(m window.Menus) {
			m.File.Add("Fail", fail).Ctrl(fyne.KeyF)
			m.File.Add("Show", func() { ui.Show(true, hidden) }).Ctrl(fyne.KeyG)
		},
		Started: func() { s.Every(50*time.Millisecond, report) },
	}
}

func runProbe() {
	err := showViews(context.Background(), func() []window.Entry {
		return []window.Entry{windowtest.View("Probe", func(s *window.Shell) probe { return probe{s} })}
	})
	fmt.Println(err)
	os.Exit(0)
}

// portal answers for a desktop that prefers dark.
type portal struct{}

func (portal) ReadOne(_, _ string) (dbus.Variant, *dbus.Error) {
	return dbus.MakeVariant(uint32(1)), nil
}

const portalPath, portalSettings = "/org/freedesktop/portal/desktop", "org.freedesktop.portal.Settings"

// startPortal serves the desktop's settings on a bus of the test's own.
func startPortal(t *testing.T) (address string, conn *dbus.Conn) {
	daemon := exec.CommandContext(t.Context(), "dbus-daemon", "--session", "--print-address", "--address=unix:path="+filepath.Join(t.TempDir(), "bus"))
	out, err := daemon.StdoutPipe()
	if err = errors.Join(err, daemon.Start()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = daemon.Wait() })
	if _, err = fmt.Fscan(out, &address); err == nil {
		conn, err = dbus.Connect(address, dbus.WithContext(t.Context()))
	}
	if err != nil {
		t.Fatal(err)
	}
	_, err = conn.RequestName("org.freedesktop.portal.Desktop", 0)
	if err = errors.Join(err, conn.Export(portal{}, portalPath, portalSettings)); err != nil {
		t.Fatal(err)
	}
	return address, conn
}

func TestTheRealWindowsPointerKeysAndTheme(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), windowtest.Patience)
	defer cancel()
	w := &realWindow{t: t, ctx: ctx, home: t.TempDir(), display: xvfb.Start(t, "xdotool", "dbus-daemon")}
	address, bus := startPortal(t)
	child := w.command(os.Args[0])
	child.Env = append(child.Env, "UNMASK_TEST_MAIN=", "UNMASK_TEST_PROBE=1", "UNMASK_OPENCL=off", "DBUS_SESSION_BUS_ADDRESS="+address)
	out, err := child.StdoutPipe()
	if err = errors.Join(err, child.Start()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = child.Wait() })
	lines := bufio.NewScanner(out)
	after := func(script, want string) {
		t.Helper()
		if err := w.command("xdotool", strings.Fields(script)...).Run(); err != nil {
			t.Fatal(script, err)
		}
		last := ""
		for lines.Scan() {
			if last = lines.Text(); strings.Contains(last, want) {
				return
			}
		}
		t.Fatalf("after %q the window has %s, want %s", script, last, want)
	}
	focus := "windowfocus --sync " + w.find("Unmask", func() {})
	after(focus, "dark=true")
	if err := bus.Emit(portalPath, portalSettings+".SettingChanged", "org.freedesktop.appearance", "color-scheme", dbus.MakeVariant(uint32(2))); err != nil {
		t.Fatal(err)
	}
	after(focus, "dark=false")

	after("sleep 1 key ctrl+g", "painted=true") // with nothing else to repaint the window
	after("mousemove 600 200 mousedown 1 mousemove 603 202 mouseup 1", "clicks=1")
	after("mousedown 1 mousemove 640 202 mouseup 1 mousemove 600 500 click 1 key 5", "clicks=1 number=5 ") // a drag is no click
	after("key ctrl+f", `error="Bad"`)
	after("key Escape", `error=""`)

	// A window manager takes the Tab of Alt+Tab, and the keyboard with it.
	root, err := w.command("xdotool", "search", "--maxdepth", "0", "--name", "").Output()
	if err != nil {
		t.Fatal(err)
	}
	after("keydown alt windowfocus "+string(root)+" keyup alt "+focus+" mousemove 600 200 click 1", "clicks=2") // an open menu would take the click
	after("key alt", "menu=true")
}
