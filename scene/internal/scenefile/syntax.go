package scenefile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"text/scanner"

	"github.com/tailscale/hujson"
)

// source is a scene file's text.
type source struct {
	name string
	text []byte
}

// substitute stands for bytes that are not UTF-8. It is ASCII's own character for that purpose. The parser
// accepts it in a comment and nowhere else, so a name is never read with a wrong letter.
const substitute = "\x1a"

func newSource(name, text string) source {
	text = strings.ToValidUTF8(text, substitute)
	return source{name, []byte(text + "\n")} // The parser wants a line end after a final comment.
}

func (s *source) line(offset int) int { return bytes.Count(s.text[:offset], []byte("\n")) + 1 }

// parse reads JSON with comments and trailing commas.
func (s *source) parse() (hujson.Value, error) {
	if err := s.checkSize(); err != nil {
		return hujson.Value{}, err
	}
	root, err := hujson.Parse(s.text)
	if err == nil {
		return root, nil
	}
	failure := &Error{File: s.name, Err: errors.Unwrap(err)}
	if _, unplaced := fmt.Sscanf(err.Error(), "hujson: line %d", &failure.Line); unplaced != nil {
		failure.Err = err
	}
	switch message := failure.Err.Error(); {
	case errors.Is(err, io.ErrUnexpectedEOF):
		failure.Line = strings.Count(strings.TrimSpace(string(s.text)), "\n") + 1
		failure.Err = errors.New("the file ends too soon: is a bracket, a quote or a comment left open?")
		if root.Value == nil {
			failure.Err = errors.New(`the file holds no scene, want at least {"bodies": []}`)
		}
	case strings.Contains(message, substitute), strings.Contains(message, `'\u001a'`):
		failure.Err = errors.New("a character is not in UTF-8: save the file as UTF-8")
	case strings.HasPrefix(message, "invalid literal"):
		failure.Err = fmt.Errorf(`%s is not JSON: keys and text go on one line in straight double quotes, `+
			`and numbers are like -0.5 or 1e3`, excerpt(strings.TrimPrefix(message, "invalid literal: ")))
	case strings.Contains(message, "at start of value"):
		failure.Err = fmt.Errorf("%s: keys and text go in straight double quotes, and comments start with //", message)
	}
	return root, failure
}

// checkSize bounds the stack and the memory that parsing takes, since hujson has no limits of its own.
func (s *source) checkSize() error {
	var tokens scanner.Scanner // Go's strings and comments end where those of the file do.
	tokens.Init(bytes.NewReader(s.text))
	tokens.Mode = scanner.ScanStrings | scanner.ScanComments | scanner.SkipComments
	tokens.Error = func(*scanner.Scanner, string) {} // The parser reports mistakes.
	depth, values := 0, 0
	for token := tokens.Scan(); token != scanner.EOF; token = tokens.Scan() {
		switch token {
		case '[', '{':
			depth, values = depth+1, values+1
		case ']', '}':
			depth--
		case ',':
			values++
		}
		switch {
		case depth > maxFileDepth:
			return &Error{s.name, tokens.Line, "", fmt.Errorf("brackets nest deeper than the limit of %d", maxFileDepth)}
		case values > maxFileValues:
			return &Error{s.name, tokens.Line, "", fmt.Errorf(`the file has more values than the limit of %d: use "fills"`, maxFileValues)}
		}
	}
	return nil
}
