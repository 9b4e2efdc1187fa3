// Package textfile turns text files, as people save them, into clean UTF-8.
package textfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// Read is Decode for at most limit bytes of r. It refuses what is longer or is not text.
func Read(r io.Reader, limit int64) (string, error) {
	tooLarge := fmt.Errorf("the file is larger than the limit of %d MB", limit>>20)
	size := int64(sniffed)
	if f, ok := r.(fs.File); ok {
		switch info, err := f.Stat(); {
		case err != nil:
		case info.IsDir():
			return "", errors.New("this is a folder, not a file")
		case info.Size() > limit:
			return "", tooLarge
		default:
			size = max(size, info.Size()+1)
		}
	}
	// The start alone shows whether the rest is worth reading.
	start, err := io.ReadAll(io.LimitReader(r, sniffed))
	if err = cmp.Or(err, checkText(start)); err != nil {
		return "", err
	}
	if len(start) < sniffed {
		return Decode(start), nil
	}
	data, err := readAll(io.MultiReader(bytes.NewReader(start), r), size, limit)
	if errors.Is(err, bytes.ErrTooLarge) {
		err = tooLarge
	}
	return Decode(data), err
}

// readAll reads in pieces, the first of the given size, so that an endless pipe
// costs no more than the limit. A growing buffer costs four times that.
func readAll(r io.Reader, size, limit int64) ([]byte, error) {
	var pieces [][]byte
	for ; ; size = min(2*size, 1<<20) {
		piece := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
		n, err := piece.ReadFrom(io.LimitReader(r, size))
		pieces, limit = append(pieces, piece.Bytes()), limit-n
		switch {
		case err != nil:
			return nil, err
		case limit < 0:
			return nil, bytes.ErrTooLarge
		case n < size && len(pieces) == 1:
			return pieces[0], nil
		case n < size:
			return bytes.Join(pieces, nil), nil
		}
	}
}

const sniffed = 1024

var signatures = [][2]string{
	{"PK\x03\x04", "a zip archive or an office document"},
	{"\x1f\x8b", "a gzip archive"},
	{"\x89PNG", "a PNG image"},
	{"\xff\xd8\xff", "a JPEG image"},
	{"%PDF-", "a PDF document"},
	{`{\rtf`, "a rich text document"},
}

func checkText(start []byte) error {
	for _, s := range signatures {
		if bytes.HasPrefix(start, []byte(s[0])) {
			return fmt.Errorf("this is %s, not a plain text file", s[1])
		}
	}
	if strings.Contains(Decode(start[:len(start)&^3]), "\x00") {
		return errors.New("this is not a text file")
	}
	return nil
}

var (
	lineEnds     = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\ufeff", "")
	rareLineEnds = strings.NewReplacer("\u0085", "\n", "\u2028", "\n", "\u2029", "\n")
)

// Decode returns text as UTF-8 with "\n" line ends and no byte order mark. It
// recognises UTF-8, UTF-16, UTF-32 with a mark, Shift-JIS and Latin-1 (Windows-1252).
func Decode(data []byte) string {
	var text string
	switch wide := wideEncoding(data); {
	case wide != nil:
		text = decode(wide, data)
	case utf8.Valid(data):
		text = string(data)
	case isShiftJIS(data):
		text = decode(japanese.ShiftJIS, data)
	default:
		text = decodeLatin(data)
	}
	if strings.Contains(text, "\r") || strings.Contains(text, "\ufeff") {
		text = lineEnds.Replace(text)
	}
	if !strings.Contains(text, "\n") {
		// Among other line ends these are text, as in a JSON string.
		text = rareLineEnds.Replace(text)
	}
	return strings.TrimSuffix(text, "\x1a") // how DOS ended a file
}

func decode(e encoding.Encoding, data []byte) string {
	text, _ := e.NewDecoder().Bytes(data) // these decoders replace what they cannot read
	return string(text)
}

func wideEncoding(data []byte) encoding.Encoding {
	starts := func(mark string) bool { return bytes.HasPrefix(data, []byte(mark)) }
	// Without a mark, UTF-16 shows in the zero half of each ASCII character.
	var zeros [2]int
	n := min(len(data), sniffed)
	for i, c := range data[:n] {
		if c == 0 {
			zeros[i&1]++
		}
	}
	switch {
	case starts("\xff\xfe\x00\x00"), starts("\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case starts("\xff\xfe"), starts("\xfe\xff"), zeros[1] > n/4 && zeros[0] < zeros[1]/8+1:
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case zeros[0] > n/4 && zeros[1] < zeros[0]/8+1:
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	return nil
}

// isShiftJIS reports whether data is well-formed Shift-JIS and has something that
// Western text does not. Being well-formed is not enough: "élève" is two kanji and an e.
func isShiftJIS(data []byte) bool {
	evidence, lastCommon := false, -1
	for i := 0; i < len(data); i++ {
		lead := data[i]
		if lead < 0x80 || 0xa1 <= lead && lead <= 0xdf {
			continue
		}
		if i++; i == len(data) || lead == 0x80 || lead == 0xa0 || lead > 0xfc || data[i] < 0x40 || data[i] == 0x7f || data[i] > 0xfc {
			return false
		}
		if lead <= 0x9f { // punctuation and kana, then the common kanji
			evidence = evidence || lead <= 0x83 || data[i] >= 0x80 || lastCommon == i-2
			lastCommon = i
		}
	}
	return evidence
}

// decodeLatin keeps what is valid UTF-8, since files get joined from several sources.
func decodeLatin(data []byte) string {
	var text strings.Builder
	text.Grow(len(data) + len(data)/16)
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		if r == utf8.RuneError && size == 1 {
			r = charmap.Windows1252.DecodeByte(data[0])
		}
		text.WriteRune(r)
		data = data[size:]
	}
	return text.String()
}
