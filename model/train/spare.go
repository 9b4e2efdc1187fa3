package train

import (
	"math"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// systemSpareMemory is the most bytes that this process could come to hold: the
// least of what the system, a container or a cluster's job, and ulimit allow.
func systemSpareMemory() (bytes int64, known bool) {
	least := uint64(math.MaxInt64)
	for _, provider := range append(systemLimits(), memlimit.FromCgroup) {
		if limit, err := provider(); err == nil {
			least = min(least, limit)
		}
	}
	return int64(least), least < math.MaxInt64
}
