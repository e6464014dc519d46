package scenefile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/tailscale/hujson"
)

// What a scene file may ask for. Each is checked before the memory is spent.
const (
	maxFileBytes  = 32 << 20
	maxFileDepth  = 32
	maxFileValues = 2_000_000
	maxFileTiles  = 4_000_000   // In all its maps, empty ones included.
	maxFileCells  = 250_000_000 // Of a crowd's floor, times its goals: each may need a flow field.
	maxFileBodies = 2_000_000   // From fills and the crowd.
	maxFileShapes = 4_000_000   // From fills.
	maxFilePoints = 32_000_000  // Corners of those shapes.
)

// source is a scene file's text.
type source struct {
	name string
	text []byte
}

func newSource(name, text string) source {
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
	case strings.HasPrefix(message, "invalid literal"):
		failure.Err = fmt.Errorf(`%s is not JSON: keys and text go on one line in straight double quotes, `+
			`and numbers are like -0.5 or 1e3`, excerpt(strings.TrimPrefix(message, "invalid literal: ")))
	case strings.Contains(message, "at start of value"):
		failure.Err = fmt.Errorf("%s: keys and text go in straight double quotes, and comments start with //", message)
	}
	return root, failure
}

// checkSize bounds the stack and the memory that parsing takes. It leaves mistakes to the parser.
func (s *source) checkSize() error {
	depth, values := 0, 0
	skipTo := func(i int, end string) int {
		for i < len(s.text) && string(s.text[i:min(i+len(end), len(s.text))]) != end {
			if i++; end == `"` && s.text[i-1] == '\\' {
				i++
			}
		}
		return i + len(end) - 1
	}
	for i := 0; i < len(s.text)-1; i++ {
		switch c := s.text[i]; {
		case c == '"':
			i = skipTo(i+1, `"`)
		case c == '/' && s.text[i+1] == '/':
			i = skipTo(i+2, "\n")
		case c == '/' && s.text[i+1] == '*':
			i = skipTo(i+2, "*/")
		case c == ']' || c == '}':
			depth--
		case c == '[' || c == '{':
			if depth++; depth > maxFileDepth {
				return &Error{s.name, s.line(i), "", fmt.Errorf("brackets nest deeper than the limit of %d", maxFileDepth)}
			}
			fallthrough
		case c == ',':
			if values++; values > maxFileValues {
				return &Error{s.name, s.line(i), "", fmt.Errorf(`the file has more values than the limit of %d: use "fills"`, maxFileValues)}
			}
		}
	}
	return nil
}
