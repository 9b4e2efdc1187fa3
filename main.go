// Unmask is a desktop studio for masked diffusion on grid puzzles. It opens a
// window when run bare and is a command-line tool otherwise.
package main

import (
	"os"

	"unmask/app"
)

func main() {
	os.Exit(app.Main(os.Args[1:]))
}
