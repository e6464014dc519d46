// Package textfile reads the text of a scene file, a floor plan or a table, however it was saved.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// Read returns a text file as UTF-8 with "\n" line ends and no byte-order mark, however it was
// saved. The limit turns a wrong file into an error before it exhausts memory.
func Read(r io.Reader, maxBytes int) (string, error) {
	raw, err := io.ReadAll(io.LimitReader(r, int64(maxBytes)+1))
	switch {
	case err != nil:
		return "", err
	case len(raw) > maxBytes:
		return "", fmt.Errorf("the file is larger than the limit of %d MB", maxBytes>>20)
	case bytes.HasPrefix(raw, []byte("PK\x03\x04")):
		return "", errors.New("the file is a workbook or a zip archive: save it as text")
	}
	if raw, err = encodingOf(raw).NewDecoder().Bytes(raw); err != nil {
		return "", err
	}
	if bytes.IndexByte(raw, 0) >= 0 {
		return "", errors.New("the file is not text")
	}
	text := strings.TrimSuffix(string(raw), "\x1a") // The end mark of DOS.
	return strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "").Replace(text), nil
}

// encodingOf goes by the byte-order mark, or else by the zero bytes of a first character in ASCII.
func encodingOf(raw []byte) encoding.Encoding {
	starts := func(mark string) bool { return bytes.HasPrefix(raw, []byte(mark)) }
	switch {
	case starts("\xff\xfe\x00\x00"):
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case starts("\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case starts("\xff\xfe"), len(raw) > 1 && raw[1] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case starts("\xfe\xff"), starts("\x00"):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case starts("\xef\xbb\xbf"), utf8.Valid(raw):
		return unicode.UTF8
	}
	return charmap.Windows1252
}
