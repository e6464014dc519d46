package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/jostle/jostle/scene"
)

// errDifferent ends the command with status 1 and no message, since the differences are its result.
var errDifferent = errors.New("the worlds differ")

type diffCommand struct {
	A     string `arg:"" help:"A checkpoint or a snapshot."`
	B     string `arg:"" help:"Another."`
	Limit int    `placeholder:"N" default:"5" help:"Show the first N bodies that differ, and as many joints, agents and so on (default: 5)."`
}

func (c *diffCommand) Run(out console) error {
	if err := checkMinimums(minimum{"limit", &c.Limit, 1}); err != nil {
		return err
	}
	a, err := readInput(c.A, readSaved)
	if err != nil {
		return err
	}
	b, err := readInput(c.B, readSaved)
	if err != nil {
		return err
	}
	differences, err := scene.Diff(a, b, c.Limit)
	if unread, ok := errors.AsType[*scene.DiffError](err); ok && unread.Second {
		return readError(c.B, unread.Err)
	} else if ok {
		return readError(c.A, unread.Err)
	}
	if len(differences) == 0 {
		_, err := fmt.Fprintf(out.results, "%s and %s hold the same world\n", c.A, c.B)
		return err
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%s and %s differ\n", c.A, c.B)
	for _, d := range differences {
		fmt.Fprintln(&text, d)
	}
	if _, err := io.WriteString(out.results, text.String()); err != nil {
		return err
	}
	return errDifferent
}

func readSaved(r io.Reader) ([]byte, error) {
	content := bufio.NewReader(r)
	if start, err := content.Peek(magicBytes); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	} else if !isSaved(start) {
		return nil, errors.New("it is neither a checkpoint nor a snapshot: jostle run SCENE --checkpoint FILE makes one")
	}
	return io.ReadAll(content)
}
