//go:build !linux

package train

import "github.com/KimMachineGun/automemlimit/memlimit"

// Windows and macOS page other programs out as need be, so all of the memory counts.
func systemLimits() []memlimit.Provider { return []memlimit.Provider{memlimit.FromSystem} }
