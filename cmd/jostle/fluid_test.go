package main

import (
	"strings"
	"testing"
)

func TestRunAndBenchReportOnParticles(t *testing.T) {
	for command, wants := range map[string][]string{
		"run dam --bodies 200 --steps 2":   {"  particles 200\n"},
		"bench dam --bodies 200 --steps 2": {"dam, 200 particles", "\n  fluid ", "mean compression", "largest compression"},
	} {
		out := succeed(t, command)
		for _, want := range wants {
			if !strings.Contains(out, want) {
				t.Errorf("%s lacks %q:\n%s", command, want, out)
			}
		}
	}
}
