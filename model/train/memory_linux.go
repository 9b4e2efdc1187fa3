package train

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"golang.org/x/sys/unix"
)

func systemLimits() []memlimit.Provider { return []memlimit.Provider{unclaimedMemory, addressSpace} }

// unclaimedMemory is what other programs leave. The process's own counts, since
// the run takes the place of a checkpoint that was read or an attempt that failed.
func unclaimedMemory() (uint64, error) {
	available, err := procBytes("/proc/meminfo", "MemAvailable")
	swap, _ := procBytes("/proc/meminfo", "SwapFree")
	own, _ := procBytes("/proc/self/status", "RssAnon")
	return available + swap + own, err
}

// addressSpace is what ulimit -v leaves, after the space that is mapped but holds nothing.
func addressSpace() (uint64, error) {
	var limit unix.Rlimit
	failed := unix.Getrlimit(unix.RLIMIT_AS, &limit)
	mapped, err := procBytes("/proc/self/status", "VmSize")
	own, _ := procBytes("/proc/self/status", "RssAnon")
	return limit.Cur - min(limit.Cur, mapped-own), cmp.Or(failed, err)
}

// procBytes reads a line such as "SwapFree:  1024 kB".
func procBytes(path, key string) (uint64, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return 0, err
	}
	var kilobytes uint64
	_, value, _ := strings.Cut(string(text), key+":")
	_, err = fmt.Sscan(value, &kilobytes)
	return kilobytes << 10, err
}
