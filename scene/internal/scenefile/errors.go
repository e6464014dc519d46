package scenefile

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/tailscale/hujson"
)

// Error has the fields of scene.Error, which describes them.
type Error struct {
	File string
	Line int
	Key  string
	Err  error
}

func (e *Error) Error() string {
	where := e.File
	if e.Line > 0 {
		where += fmt.Sprintf(": line %d", e.Line)
	}
	if e.Key != "" {
		where += ": " + e.Key
	}
	return where + ": " + strings.NewReplacer("physics: ", "", "crowd: ", "", "fluid: ", "").Replace(e.Err.Error())
}

func (e *Error) Unwrap() error { return e.Err }

// location is where an entry starts in the text. The line and the keys are worked out only for an error.
type location struct{ offset int }

func (p *location) setOffset(offset int) { p.offset = offset }

// entryError is a mistake at a location. source.fileError turns it into an Error.
type entryError struct {
	location
	key string // A key of the entry, "" for the whole entry, or mentionedKey.
	err error
}

// mentionedKey stands for whichever key of the entry the message is about.
const mentionedKey = "?"

func (f *entryError) Error() string { return f.err.Error() }

// errorf reports a mistake in one of the entry's keys, or with "" in the whole entry.
func (p location) errorf(key, format string, args ...any) error {
	return &entryError{p, key, fmt.Errorf(format, args...)}
}

// wrap ties an error of the engine, if there is one, to the entry that caused it.
func (p location) wrap(err error) error {
	if _, tied := errors.AsType[*entryError](err); err == nil || tied {
		return err
	}
	return &entryError{p, mentionedKey, err}
}

// fileError turns an entryError into an Error, and leaves other errors as they are.
func (s *source) fileError(err error) error {
	f, ok := errors.AsType[*entryError](err)
	if !ok {
		return err
	}
	root, _ := hujson.Parse(s.text) // It has been parsed before.
	path, entry := locate(&root, f.offset)
	offset := f.offset
	if object, ok := entry.Value.(*hujson.Object); ok && f.key != "" {
		for i := range object.Members {
			if name := nameOf(&object.Members[i]); name == f.key || f.key == mentionedKey && mentionsKey(f.err.Error(), name) {
				path, offset = path+"."+name, object.Members[i].Name.StartOffset
				break
			}
		}
	}
	return &Error{s.name, s.line(offset), strings.TrimPrefix(path, "."), f.err}
}

// locate returns the value that starts at an offset, and the path to it. For a key it returns its object.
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

// mentionsKey reports whether a message such as "BodyDef.LinearDrag is -1" is about a key such as linear_drag.
func mentionsKey(message, key string) bool {
	subject, _, found := strings.Cut(message, " is ")
	subject = strings.NewReplacer(".Radii.", ".Radius.", ".Speeds.", ".Speed.", ".Delays.", ".Delay.").Replace(subject)
	words := strings.FieldsFunc(strings.ToLower(subject), func(r rune) bool { return !unicode.IsLetter(r) })
	return found && len(key) > 1 && slices.Contains(words, foldKey(key))
}

// foldKey drops the differences between fixed_rotation, fixedRotation and Fixed-Rotation.
func foldKey(word string) string {
	return strings.NewReplacer("_", "", "-", "", " ", "").Replace(strings.ToLower(word))
}

// excerpt shortens what a message quotes, and keeps it on one line.
func excerpt(text string) string {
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
