package view

import "strings"

// Words spells out a name such as on_wall.
func Words(name string) string { return strings.ReplaceAll(name, "_", " ") }
