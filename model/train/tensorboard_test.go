package train

import (
	"encoding/binary"
	"encoding/hex"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"google.golang.org/protobuf/encoding/protowire"
)

// fields cuts a protocol buffer into the values that have a field number.
func fields(message []byte, want protowire.Number) (values [][]byte) {
	for len(message) > 0 {
		number, kind, tag := protowire.ConsumeTag(message)
		end := tag + protowire.ConsumeFieldValue(number, kind, message[tag:])
		value := message[tag:end]
		if kind == protowire.BytesType {
			value, _ = protowire.ConsumeBytes(value)
		}
		if message = message[end:]; number == want {
			values = append(values, value)
		}
	}
	return values
}

func TestTensorBoardGetsEachStepOfAResumedRunOnce(t *testing.T) {
	// This is how TensorBoard's own writer begins a record of 24 bytes.
	if got := hex.EncodeToString(checksummed(binary.LittleEndian.AppendUint64(nil, 24))); got != "1800000000000000a37f4b22" {
		t.Errorf("a length is framed as %s", got)
	}
	j := toyJob(t, t.TempDir())
	stopAfter(t, j, 12)
	checkpoint := contents(t, j.Dir, checkpointFile)
	followed := glob(j.Dir, eventFiles)[0]
	stopAfter(t, j, 22)
	must(t, os.WriteFile(filepath.Join(j.Dir, checkpointFile), []byte(checkpoint), 0o666)) // as after a crash
	finish(t, j)
	h, _, err := History{Dir: j.Dir}.Update()
	must(t, err)
	files := glob(j.Dir, eventFiles)
	if files[0] != followed {
		t.Fatalf("the file that TensorBoard had open is gone: the folder has %v", files)
	}
	var rest []byte
	for _, file := range files {
		rest = append(rest, contents(t, file)...)
	}
	byTag := map[string][]stepLoss{}
	for len(rest) > 0 {
		size := binary.LittleEndian.Uint64(rest)
		event := rest[12:][:size]
		step, _ := protowire.ConsumeVarint(fields(event, 2)[0])
		if newSession := len(fields(event, 7)) > 0; newSession {
			for tag, points := range byTag {
				byTag[tag] = slices.DeleteFunc(points, func(p stepLoss) bool { return p.Step >= int(step) })
			}
		}
		for _, value := range fields(slices.Concat(fields(event, 5)...), 1) {
			tag, x := string(fields(value, 1)[0]), math.Float32frombits(binary.LittleEndian.Uint32(fields(value, 2)[0]))
			byTag[tag] = append(byTag[tag], stepLoss{int(step), float64(x)})
		}
		rest = rest[size+16:]
	}
	same := func(a, b stepLoss) bool { return a.Step == b.Step && math.Abs(a.Value-b.Value) < 1e-5 }
	if !slices.EqualFunc(byTag["train/loss"], losses(h), same) || len(byTag["eval/loss"]) != len(h.Evals) {
		t.Errorf("the events are %v, and the log has %v", byTag, losses(h))
	}
}
