package train

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"maps"
	"math"
	"math/bits"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"google.golang.org/protobuf/encoding/protowire"
)

// eventFiles are named by a time in nanoseconds, since TensorBoard reads a folder's files in order.
const eventFiles = "events.out.tfevents.*.unmask"

// The field numbers of TensorFlow's event.proto and summary.proto.
const (
	eventTime     = 1
	eventStep     = 2
	eventVersion  = 3
	eventSummary  = 5
	eventSession  = 7
	summaryValue  = 1
	valueTag      = 1
	valueNumber   = 2
	sessionStatus = 1
	sessionStart  = 1
)

// events is the run's log once more, as TensorBoard reads it.
type events struct {
	*os.File
	began float64 // in Unix seconds, had the run never stopped
	batch int
	last  Record
}

// openEvents starts a new file for the steps after those that are spent. Earlier files stay,
// since TensorBoard goes on reading the one that it has open. The start of a session tells it
// to forget any steps in them that a crash undid.
func openEvents(dir string, log io.Reader, batch int, spent Budget) (*events, error) {
	e := &events{began: float64(time.Now().Unix()) - spent.Seconds, batch: batch}
	if len(glob(dir, eventFiles)) > 0 {
		e.last = Record{Step: spent.Steps + 1, Seconds: spent.Seconds}
	}
	var err error
	if e.File, err = os.Create(filepath.Join(dir, strings.Replace(eventFiles, "*", fmt.Sprint(time.Now().UnixNano()), 1))); err != nil {
		return nil, err
	}
	err = cmp.Or(e.write(eventVersion, []byte("brain.Event:2")), e.write(eventSession, appendWhole(nil, sessionStatus, sessionStart)))
	if err == nil && e.last.Step == 0 { // a run of the first release has a log, and no events
		unread := readLog(log, func(_ []byte, r *Record) {
			if r != nil && err == nil {
				err = e.add(*r)
			}
		})
		err = cmp.Or(err, unread)
	}
	if err != nil {
		return nil, errors.Join(err, e.Close())
	}
	return e, nil
}

func (e *events) add(r Record) error {
	group := "train/"
	scalars := Metrics{"loss": r.Loss, "lr": r.Rate, "grad_norm": r.Norm}
	if r.Eval != nil {
		group = "eval/"
		scalars = Metrics{"loss": r.Eval.Loss}
		if s := r.Eval.Score; s.Name != "" {
			scalars[s.Name], scalars[s.Name+"_low"], scalars[s.Name+"_high"] = s.Value, s.Low, s.High
		}
		maps.Copy(scalars, r.Eval.Metrics)
	} else if r.Seconds > e.last.Seconds {
		scalars["boards_per_second"] = float64(e.batch) / (r.Seconds - e.last.Seconds)
	}
	maps.Copy(scalars, r.Metrics)
	var summary []byte
	for _, name := range slices.Sorted(maps.Keys(scalars)) {
		value := protowire.AppendTag(appendBytes(nil, valueTag, []byte(group+name)), valueNumber, protowire.Fixed32Type)
		summary = appendBytes(summary, summaryValue, protowire.AppendFixed32(value, math.Float32bits(float32(scalars[name]))))
	}
	e.last = r
	return e.write(eventSummary, summary)
}

// write frames an event of the last record as a TFRecord: its length, then itself, each with a checksum.
func (e *events) write(field protowire.Number, contents []byte) error {
	event := protowire.AppendFixed64(protowire.AppendTag(nil, eventTime, protowire.Fixed64Type), math.Float64bits(e.began+e.last.Seconds))
	event = appendBytes(appendWhole(event, eventStep, uint64(e.last.Step)), field, contents)
	_, err := e.Write(append(checksummed(binary.LittleEndian.AppendUint64(nil, uint64(len(event)))), checksummed(event)...))
	return err
}

func checksummed(data []byte) []byte {
	crc := crc32.Checksum(data, crc32.MakeTable(crc32.Castagnoli))
	return binary.LittleEndian.AppendUint32(data, bits.RotateLeft32(crc, -15)+0xa282ead8)
}

func appendBytes(message []byte, field protowire.Number, contents []byte) []byte {
	return protowire.AppendBytes(protowire.AppendTag(message, field, protowire.BytesType), contents)
}

func appendWhole(message []byte, field protowire.Number, x uint64) []byte {
	return protowire.AppendVarint(protowire.AppendTag(message, field, protowire.VarintType), x)
}
