package main

import (
	"bytes"
	"strings"
	"testing"
)

// succeed runs a command line that must work quietly, and returns what it printed.
func succeed(t *testing.T, line string, more ...string) string {
	t.Helper()
	var stdout, stderr bytes.Buffer
	if status := execute(t.Context(), append(strings.Fields(line), more...), &stdout, &stderr); status != 0 || stderr.Len() > 0 {
		t.Fatalf("jostle %s: status %d, message %q", line, status, &stderr)
	}
	return stdout.String()
}

func TestHelpVersionAndScenes(t *testing.T) {
	for _, c := range []struct{ line, want string }{
		{"--version", "jostle go1."},
		{"--help", "scenes run bench"},
		{"run --help", "--steps --every --out --bodies --workers --seed"},
		{"bench --help", "--steps --warmup --bodies --workers --engine --kernels --json --cpuprofile --memprofile --trace"},
		{"scenes", "boxes gas pile deep pyramid pyramids"},
	} {
		printed := succeed(t, c.line)
		for word := range strings.FieldsSeq(c.want) {
			if !strings.Contains(printed, word) {
				t.Errorf("jostle %s does not print %q:\n%s", c.line, word, printed)
			}
		}
	}
}

func TestMistakesGetOneClearMessage(t *testing.T) {
	for _, c := range []struct{ line, want string }{
		{"", "expected"},
		{"walk", "walk"},
		{"run", "<scene>"},
		{"run fog", `unknown scene "fog"`},
		{"run boxes --colour", "--colour"},
		{"run boxes --steps ten", "--steps"},
		{"run boxes --steps -1", "--steps is -1"},
		{"run boxes --every 0", "--every is 0"},
		{"run boxes --bodies 9", "always has 5"},
		{"run boxes --out boxes.doc", ".csv"},
		{"run boxes --out same.csv --contacts same.csv", "--contacts and --out"},
		{"bench fog", `unknown scene "fog"`},
		{"bench gas --bodies 0", "--bodies is 0"},
		{"bench gas --bodies 2000000000", "bodies is 2000000000"},
		{"bench gas --steps 0", "--steps is 0"},
		{"bench gas --warmup=-1", "--warmup is -1"},
		{"bench gas --workers -2", "--workers is -2"},
		{"bench gas --engine other", "--engine"},
		{"bench gas --kernels sse", "--kernels"},
		{"bench pyramids --bodies 55 --engine naive", "the naive loop handles only"},
	} {
		var stdout, stderr bytes.Buffer
		status := execute(t.Context(), strings.Fields(c.line), &stdout, &stderr)
		message := stderr.String()
		if status == 0 || stdout.Len() > 0 || strings.Count(message, "\n") != 1 || !strings.Contains(message, c.want) {
			t.Errorf("jostle %s: status %d, output %q, message %q; want one line about %q", c.line, status, &stdout, message, c.want)
		}
	}
}
