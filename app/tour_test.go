//go:build !headless && cgo && linux

package app

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"unmask/app/internal/ui"
	"unmask/app/internal/window"
	"unmask/app/internal/window/windowtest"
	"unmask/app/internal/xvfb"
)

const fewBoards = `{"version": 1, "generate_order": {"count": 4}}`

// runTour is the child process of the test below. It has the main thread, which a real window needs.
func runTour() {
	app := newApp()
	s := window.New(context.Background(), window.Desktop{App: app, Window: app.NewWindow("Unmask"), Do: fyne.Do}, append(views(), windowtest.Blank)...)
	app.Lifecycle().SetOnStarted(func() {
		go func() {
			fyne.DoAndWait(func() {
				s.Start()
				// The first use of a device adds a note to several sidebars, so it comes before the tour.
				s.Run("", func(_ context.Context, j *window.Job) error { _, err := j.Device(); return err }, nil)
			})
			faults := tour(s)
			fmt.Print(strings.Join(faults, "\n"))
			os.Exit(min(len(faults), 1))
		}()
	})
	s.Window.ShowAndRun()
}

func TestARealWindowKeepsEveryViewsLayoutWhenTheCacheExpires(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 2*windowtest.Patience)
	defer cancel()
	child, home := exec.CommandContext(ctx, os.Args[0]), t.TempDir()
	child.Env = []string{"UNMASK_TEST_TOUR=1", "FYNE_CACHE=1s", "LANG=C.UTF-8", "DBUS_SESSION_BUS_ADDRESS=disabled:", "HOME=" + home, "UNMASK_HOME=" + home, "DISPLAY=" + xvfb.Start(t)}
	if err := os.WriteFile(filepath.Join(home, "settings.json"), []byte(fewBoards), 0o666); err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	child.Stdout, child.Stderr = &out, &out
	if err := child.Start(); err != nil {
		t.Fatal(err)
	}
	t.Parallel() // the child mostly waits, so other tests run meanwhile
	if err := child.Wait(); err != nil {
		t.Fatalf("%v:\n%s", err, &out)
	}
}

// tour visits every view, waits until Fyne has dropped their renderers, and
// returns to each. It lists what has moved.
func tour(s *window.Shell) (faults []string) {
	h := &windowtest.Harness{Shell: s}
	// until keeps the window painting, without which Fyne drops nothing.
	until := func(holds func() bool) {
		for done := false; !done; time.Sleep(100 * time.Millisecond) {
			fyne.DoAndWait(func() {
				s.Window.Canvas().Refresh(s.Window.Content())
				done = holds()
			})
		}
	}
	switchTo := func(e window.Entry) {
		items := h.MenuItems()
		items[slices.IndexFunc(items, func(item *fyne.MenuItem) bool { return item.Label == e.Name })].Action()
	}
	settled := func() (layout []string) {
		steady := 0
		until(func() bool {
			for _, scrubber := range windowtest.Visible[*ui.Scrubber](h) {
				scrubber.Pause()
			}
			last := layout
			layout = append(windowtest.LayoutOf(s.Window.Content()), fmt.Sprint("the window is ", s.Window.Canvas().Size()))
			if steady++; s.Jobs() > 0 || !slices.Equal(layout, last) {
				steady = 0
			}
			return steady == 2
		})
		return layout
	}
	var before [][]string
	for _, e := range views() {
		fyne.DoAndWait(func() { switchTo(e) })
		before = append(before, settled())
	}

	// The canary is the last widget to go out of sight, so the last to expire.
	c := &canary{}
	fyne.DoAndWait(func() { switchTo(windowtest.Blank) })
	time.Sleep(200 * time.Millisecond)
	fyne.DoAndWait(func() {
		c.ExtendBaseWidget(c)
		c.MinSize()
	})
	until(func() bool { return c.dropped })

	for i, e := range views() {
		fyne.DoAndWait(func() { // before a frame is painted, which could mend it
			if switchTo(e); windowtest.Needs(s.Window).Max(ui.Smallest) != ui.Smallest {
				faults = append(faults, fmt.Sprint(e.Name, " asks for ", windowtest.Needs(s.Window)))
			}
		})
		if fault := windowtest.FirstDifference(before[i], settled()); fault != "" {
			faults = append(faults, e.Name+": "+fault)
		}
	}
	return faults
}

// canary is a widget that notices when Fyne drops its renderer.
type canary struct {
	widget.BaseWidget
	dropped bool
}

type canaryRenderer struct {
	fyne.WidgetRenderer
	canary *canary
}

func (c *canary) CreateRenderer() fyne.WidgetRenderer {
	return canaryRenderer{widget.NewSimpleRenderer(&fyne.Container{}), c}
}

func (r canaryRenderer) Destroy() { r.canary.dropped = true }
