// Package textfile reads the text of a scene file, a floor plan or a table, however it was saved.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Read returns a file's text with "\n" line ends and no byte-order mark. UTF-16 with such a mark becomes
// UTF-8. All other bytes stay as they are, so the text of a Windows-1252 file is not valid UTF-8.
// The limit turns a wrong file into an error before it exhausts memory.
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
	if raw, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), raw); err != nil {
		return "", err
	}
	if bytes.IndexByte(raw, 0) >= 0 {
		return "", errors.New("the file is not text, or is UTF-32, or UTF-16 with no byte-order mark: save it as UTF-8")
	}
	text := strings.TrimSuffix(string(raw), "\x1a") // The end mark of DOS.
	return strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "").Replace(text), nil
}
