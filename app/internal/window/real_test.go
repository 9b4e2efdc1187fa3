//go:build !headless && cgo && linux

package window

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	fyneapp "fyne.io/fyne/v2/app"
	"fyne.io/fyne/v2/widget"

	"unmask/app/internal/ui"
	"unmask/app/internal/xvfb"
	"unmask/model/generate"
)

// TestMain lends the main thread, which a real window needs, to a child process.
func TestMain(m *testing.M) {
	if os.Getenv("UNMASK_TEST_TOUR") == "" {
		os.Exit(m.Run())
	}
	app := fyneapp.NewWithID("")
	s := newShell(context.Background(), Desktop{App: app, Window: app.NewWindow("Unmask"), Do: fyne.Do})
	viewOf[*generateView](s).form.fill(generateRequest{Settings: generate.Defaults(), Count: 4})
	app.Lifecycle().SetOnStarted(func() {
		go func() {
			fyne.DoAndWait(s.start)
			faults := tour(s)
			fmt.Print(strings.Join(faults, "\n"))
			os.Exit(min(len(faults), 1))
		}()
	})
	s.Window.ShowAndRun()
}

func TestARealWindowKeepsEveryViewsLayoutWhenTheCacheExpires(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 2*patience)
	defer cancel()
	child, home := exec.CommandContext(ctx, os.Args[0]), t.TempDir()
	child.Env = []string{"UNMASK_TEST_TOUR=1", "FYNE_CACHE=1s", "LANG=C.UTF-8", "HOME=" + home, "UNMASK_HOME=" + home, "DISPLAY=" + xvfb.Start(t)}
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
func tour(s *shell) (faults []string) {
	// until keeps the window painting, without which Fyne drops nothing.
	until := func(holds func() bool) {
		for done := false; !done; time.Sleep(100 * time.Millisecond) {
			fyne.DoAndWait(func() {
				s.status.message.Refresh()
				done = holds()
			})
		}
	}
	visit := func(e *entry) (layout []string) {
		fyne.DoAndWait(func() { s.switchTo(e) })
		steady := 0
		until(func() bool {
			for _, scrubber := range s.scrubbers {
				scrubber.Pause()
			}
			last := layout
			layout = append(layoutOf(e.body), fmt.Sprint("the window is ", s.Window.Canvas().Size()))
			if steady++; len(s.jobs) > 0 || !slices.Equal(layout, last) {
				steady = 0
			}
			return steady == 2
		})
		return layout
	}
	var before [][]string
	for i := range s.views {
		before = append(before, visit(&s.views[i]))
	}

	// The canary is the last widget to go out of sight, so the last to expire.
	c := &canary{}
	fyne.DoAndWait(func() {
		s.current, s.stage.Objects = nil, nil
		s.stage.Refresh()
	})
	time.Sleep(200 * time.Millisecond)
	fyne.DoAndWait(func() {
		c.ExtendBaseWidget(c)
		c.MinSize()
	})
	until(func() bool { return c.dropped })

	for i := range s.views {
		e := &s.views[i]
		fyne.DoAndWait(func() { // before a frame is painted, which could mend it
			if s.switchTo(e); e.body.MinSize().Max(ui.Smallest) != ui.Smallest {
				faults = append(faults, fmt.Sprint(e.name, " asks for ", e.body.MinSize()))
			}
		})
		if fault := firstDifference(before[i], visit(e)); fault != "" {
			faults = append(faults, e.name+": "+fault)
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
