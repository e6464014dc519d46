package main

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/jostle/jostle/bench"
	"github.com/jostle/jostle/scene"
)

type scenesCommand struct{}

func (scenesCommand) Run(out console) error {
	rows := [][]string{{"SCENE", "BODIES", "STEPS", "ABOUT"}}
	for _, s := range builtInScenes() {
		rows = append(rows, []string{s.Name, strconv.Itoa(s.Bodies), strconv.Itoa(s.Warmup + s.Steps), s.About})
	}
	return printTable(out.results, rows)
}

func builtInScenes() []scene.Scene { return append(scene.Demos(), bench.Scenes()...) }

func builtInScene(name string) (scene.Scene, bool) {
	for _, s := range builtInScenes() {
		if s.Name == name {
			return s, true
		}
	}
	return scene.Scene{}, false
}

// minimum is the least value that a flag may have, if it was given.
type minimum struct {
	flag  string
	value *int
	least int
}

func checkMinimums(minimums ...minimum) error {
	for _, m := range minimums {
		if m.value != nil && *m.value < m.least {
			return fmt.Errorf("--%s is %d, want %d or more", m.flag, *m.value, m.least)
		}
	}
	return nil
}

func valueOr[T any](flag *T, fallback T) T {
	if flag == nil {
		return fallback
	}
	return *flag
}

func printTable(w io.Writer, rows [][]string) error {
	table := tabwriter.NewWriter(w, 0, 0, 3, ' ', 0)
	for _, row := range rows {
		if _, err := fmt.Fprintln(table, strings.Join(row, "\t")); err != nil {
			return err
		}
	}
	return table.Flush()
}
