package scene

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/agext/levenshtein"
	"github.com/tailscale/hujson"
)

// FileError is a mistake in a scene file.
type FileError struct {
	File string
	Line int    // From 1, or 0 for the whole file.
	Key  string // The way to the value, such as bodies[2].shapes[0].circle. It may be empty.
	Err  error
}

func (e *FileError) Error() string {
	where := e.File
	if e.Line > 0 {
		where += fmt.Sprintf(": line %d", e.Line)
	}
	if e.Key != "" {
		where += ": " + e.Key
	}
	return where + ": " + strings.NewReplacer("physics: ", "", "crowd: ", "").Replace(e.Err.Error())
}

func (e *FileError) Unwrap() error { return e.Err }

// place is where an entry starts in the text. The line and the keys are worked out only for an error.
type place struct{ offset int }

func (p *place) setOffset(offset int) { p.offset = offset }

// fault is an error at a place, before source.explain has made it a FileError.
type fault struct {
	place
	key string // Within the entry at the place; "?" asks for the key that the message speaks of.
	err error
}

func (f *fault) Error() string { return f.err.Error() }

// fault reports a mistake in one of the entry's keys, or with "" in the whole entry.
func (p place) fault(key, format string, args ...any) error {
	return &fault{p, key, fmt.Errorf(format, args...)}
}

// blame ties an error of the engine, if there is one, to the entry that caused it.
func (p place) blame(err error) error {
	if _, tied := errors.AsType[*fault](err); err == nil || tied {
		return err
	}
	return &fault{p, "?", err}
}

// source is a scene file's text.
type source struct {
	name string
	text []byte
}

func (s *source) line(offset int) int { return bytes.Count(s.text[:offset], []byte("\n")) + 1 }

// explain turns a fault into a FileError, and leaves other errors as they are.
func (s *source) explain(err error) error {
	f, ok := errors.AsType[*fault](err)
	if !ok {
		return err
	}
	root, _ := hujson.Parse(s.text) // It has been parsed before.
	path, entry := locate(&root, f.offset)
	offset := f.offset
	if object, ok := entry.Value.(*hujson.Object); ok && f.key != "" {
		for i := range object.Members {
			if name := nameOf(&object.Members[i]); name == f.key || f.key == "?" && speaksOf(f.err.Error(), name) {
				path, offset = path+"."+name, object.Members[i].Name.StartOffset
				break
			}
		}
	}
	return &FileError{s.name, s.line(offset), strings.TrimPrefix(path, "."), f.err}
}

// locate returns the value that starts at an offset, and the way to it. For a key it returns its object.
func locate(value *hujson.Value, offset int) (path string, found *hujson.Value) {
	descend := func(step string, child *hujson.Value) (string, *hujson.Value) {
		rest, found := locate(child, offset)
		return step + rest, found
	}
	switch parent := value.Value.(type) {
	case *hujson.Object:
		for i := range parent.Members {
			if child := &parent.Members[i].Value; child.StartOffset <= offset && offset < child.EndOffset {
				return descend("."+nameOf(&parent.Members[i]), child)
			}
		}
	case *hujson.Array:
		for i := range parent.Elements {
			if child := &parent.Elements[i]; child.StartOffset <= offset && offset < child.EndOffset {
				return descend(fmt.Sprintf("[%d]", i), child)
			}
		}
	}
	return "", value
}

func nameOf(member *hujson.ObjectMember) string {
	name, _ := member.Name.Value.(hujson.Literal)
	if bytes.IndexByte(name, '\\') < 0 { // Nearly always, and far cheaper.
		return string(name[1 : len(name)-1])
	}
	return name.String()
}

// speaksOf reports whether a message such as "BodyDef.LinearDrag is -1" is about a key such as linear_drag.
func speaksOf(message, key string) bool {
	subject, _, found := strings.Cut(message, " is ")
	words := strings.FieldsFunc(strings.ToLower(subject), func(r rune) bool { return !unicode.IsLetter(r) })
	return found && len(key) > 1 && slices.Contains(words, plain(key))
}

// plain drops the differences between fixed_rotation, fixedRotation and Fixed-Rotation.
func plain(word string) string {
	return strings.NewReplacer("_", "", "-", "", " ", "").Replace(strings.ToLower(word))
}

// brief shortens what a message quotes, and keeps it on one line.
func brief(text string) string {
	const most = 60
	if len(text) > most {
		text = strings.ToValidUTF8(text[:most], "") + "..."
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

// suggest returns the end of a message about a word that is none of the known ones.
func suggest(word string, known []string) string {
	const mostListed = 40
	word = plain(brief(word))
	best, least := "", max((len(word)+1)/3, 1)+1
	for _, candidate := range known {
		other := plain(brief(candidate))
		distance := levenshtein.Distance(word, other, nil)
		if distance == 2 && sameLetters(word, other) { // Two letters have changed places.
			distance = 1
		} else if len(word) >= 3 && strings.HasPrefix(other, word) {
			distance = min(distance, 1)
		}
		if distance < least && distance < len(other) {
			best, least = candidate, distance
		}
	}
	switch {
	case best != "":
		return fmt.Sprintf(": did you mean %q?", brief(best))
	case len(known) == 0 || len(known) > mostListed:
		return ""
	}
	listed := make([]string, len(known))
	for i, candidate := range known {
		listed[i] = brief(candidate)
	}
	return ": choose from " + strings.Join(listed, ", ")
}

func sameLetters(a, b string) bool {
	return slices.Equal(slices.Sorted(slices.Values([]byte(a))), slices.Sorted(slices.Values([]byte(b))))
}
