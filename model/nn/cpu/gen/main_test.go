package main

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

func TestGeneratedFilesAreCurrent(t *testing.T) {
	for _, target := range targets {
		if got, err := os.ReadFile(filepath.Join("..", target.file())); err != nil || !bytes.Equal(got, target.assembly()) {
			t.Errorf("%s is out of date (%v): run go generate ./model/nn/cpu", target.file(), err)
		}
	}
}

// The bytes are those that GNU as 2.40 gives.
func TestPairAddIsEncodedAsAnAssemblerDoes(t *testing.T) {
	for registers, want := range map[[3]int]string{
		{0, 0, 0}:    "62 f2 7e 48 52 c0",
		{1, 2, 3}:    "62 f2 6e 48 52 cb",
		{9, 17, 26}:  "62 12 76 40 52 ca",
		{23, 28, 13}: "62 c2 1e 40 52 fd",
		{30, 15, 20}: "62 22 06 48 52 f4",
	} {
		var long, word uint32
		if _, err := fmt.Sscanf(encodePairAdd(registers[0], registers[1], registers[2]), "LONG $0x%x; WORD $0x%x", &long, &word); err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprintf("% x", binary.LittleEndian.AppendUint16(binary.LittleEndian.AppendUint32(nil, long), uint16(word))); got != want {
			t.Errorf("registers %v gave %s, not %s", registers, got, want)
		}
	}
}
