//go:build unix

package train

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// crashJob saves at every step, so that a kill is likely to land inside a write.
func crashJob(t *testing.T, dir string) Job {
	j := toyJob(t, dir)
	j.Settings.Steps, j.Settings.SaveSeconds = 100, 0
	return j
}

// TestMain lets the test binary stand in for a trainer that can be killed.
func TestMain(m *testing.M) {
	dir := os.Getenv("UNMASK_TEST_TRAINER")
	if dir == "" {
		os.Exit(m.Run())
	}
	t := new(testing.T)
	j := crashJob(t, dir)
	j.Progress = func(r Record) {
		fmt.Println(r.Step)
		// A limit on the size of files fails writes half way, as a full disk does.
		if r.Step == 3 && os.Getenv("UNMASK_TEST_FULL") != "" {
			signal.Ignore(syscall.SIGXFSZ)
			must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1500, Max: 1500}))
		}
	}
	if _, err := j.Run(context.Background()); err != nil {
		fmt.Println(err)
	}
}

func trainer(dir string, env ...string) *exec.Cmd {
	cmd := exec.Command(os.Args[0])
	cmd.Env = append(append(os.Environ(), env...), "UNMASK_TEST_TRAINER="+dir)
	return cmd
}

func TestKilledRunEndsLikeAnUnbrokenOne(t *testing.T) {
	j := crashJob(t, t.TempDir())
	for _, lines := range []int{1, 7, 4, 11, 9} {
		cmd := trainer(j.Dir)
		out, err := cmd.StdoutPipe()
		must(t, err)
		must(t, cmd.Start())
		scanner := bufio.NewScanner(out)
		for range lines {
			scanner.Scan()
		}
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	}
	if updated(t, History{Dir: j.Dir}).Running || open(t, j.Dir, checkpointFile).Training.Steps < 10 {
		t.Fatal("the killed trainers kept the lock, or saved too little")
	}
	sameTensors(t, finish(t, j), finish(t, crashJob(t, t.TempDir())))
	wholeLog(t, updated(t, History{Dir: j.Dir}))
	if left, _ := filepath.Glob(filepath.Join(j.Dir, ".unmask-*")); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestFullDiskKeepsTheLastCheckpoint(t *testing.T) {
	j := crashJob(t, t.TempDir())
	out, err := trainer(j.Dir, "UNMASK_TEST_FULL=1").Output()
	if err != nil || !strings.Contains(string(out), "cannot write "+filepath.Join(j.Dir, checkpointFile)) {
		t.Fatalf("the trainer said %q, %v", out, err)
	}
	if got := open(t, j.Dir, checkpointFile).Training.Steps; got != 2 {
		t.Errorf("the checkpoint is of step %d", got)
	}
	sameTensors(t, finish(t, j), finish(t, crashJob(t, t.TempDir())))
	wholeLog(t, updated(t, History{Dir: j.Dir}))
}
