package source

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/ianaindex"
)

// IsXML tells XML from JSON.
func (f File) IsXML() bool { return bytes.HasPrefix(bytes.TrimSpace(f.Text), []byte("<")) }

// Decode reads the file as XML or as JSON, whichever it is. An error names the line.
func (f File) Decode(into any) error {
	if f.IsXML() {
		return f.decodeXML(into)
	}
	if !utf8.Valid(f.Text) {
		return errors.New("the file is not valid UTF-8: save it as UTF-8")
	}
	err := json.Unmarshal(f.Text, into)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("line %d: the JSON is not valid: %w", f.lineAt(syntax.Offset), err)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if wrong.Field == "" {
			return fmt.Errorf("the file holds a JSON %s, want an object", wrong.Value)
		}
		return fmt.Errorf("line %d: %q cannot be a JSON %s", f.lineAt(wrong.Offset), strings.ToLower(wrong.Field), wrong.Value)
	}
	return err
}

func (f File) lineAt(offset int64) int {
	return 1 + bytes.Count(f.Text[:min(offset, int64(len(f.Text)))], []byte("\n"))
}

func (f File) decodeXML(into any) error {
	decoder := xml.NewDecoder(bytes.NewReader(f.Text))
	decoder.CharsetReader = func(label string, input io.Reader) (io.Reader, error) {
		if utf8.Valid(f.Text) { // Read has converted it.
			return input, nil
		}
		if encoding, _ := ianaindex.IANA.Encoding(label); encoding != nil {
			return encoding.NewDecoder().Reader(input), nil
		}
		return nil, errors.New("the encoding is unknown: save the file as UTF-8")
	}
	err := decoder.Decode(into)
	if _, placed := errors.AsType[*xml.SyntaxError](err); placed || err == nil {
		return err
	}
	if number, ok := errors.AsType[*strconv.NumError](err); ok {
		err = fmt.Errorf("%.40q is not a valid number for its attribute", number.Num)
	} else if errors.Is(err, io.EOF) {
		err = errors.New("the XML has no element")
	}
	line, _ := decoder.InputPos()
	return fmt.Errorf("line %d: %w", line, err)
}
