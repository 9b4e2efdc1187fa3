//go:build !windows

package console

func connect(bool) bool { return true }
func alert(string)      {}
