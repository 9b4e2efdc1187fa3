package cpu

func runNEON(p *args, k kernel)

// Every arm64 processor that Go runs on has NEON.
func supported() []kernels { return []kernels{{"NEON", runNEON, 16, false}, plain} }
