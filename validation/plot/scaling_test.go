package main

import (
	"image/png"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestScalingPrintsItsTableAndDrawsItsPlot(t *testing.T) {
	for naive, wantRows := range map[string]string{
		"100": `\| 100 (\| [\d.,]+ ){4}\|\n\| 300 \| [\d.,]+ (\| [\d.,]+ \(extrapolated\) ){2}\|  \|\n$`,
		"300": `\| 100 (\| [\d.,]+ ){4}\|\n\| 300 (\| [\d.,]+ ){3}\|  \|\n$`,
	} {
		docs := t.TempDir()
		var out strings.Builder
		if err := runScaling(&out, docs, []string{"-gas", "300", "-pile", "100", "-naive", naive, "-repeat", "0"}); err != nil {
			t.Fatal(err)
		}
		if !regexp.MustCompile(`(?s)Jostle on \d+ worker.*` + wantRows).MatchString(out.String()) {
			t.Errorf("with -naive %s it prints:\n%s", naive, &out)
		}
		file, err := os.Open(filepath.Join(docs, "performance", "scaling.png"))
		if err != nil {
			t.Fatal(err)
		}
		if _, err := png.Decode(file); err != nil {
			t.Error(err)
		}
		_ = file.Close()
	}
}

func TestScalingExtrapolatesWithTheSquare(t *testing.T) {
	s := scaling{
		gas:   curve{x: []float64{100, 300, 1000}, measured: []float64{1, 3, 10}},
		naive: curve{x: []float64{100}, measured: []float64{20}},
	}
	s.extrapolated = quadraticFrom(s.naive, s.gas.x)
	if want := "| 1,000 | 10 | 2,000 (extrapolated) | 200 (extrapolated) |  |\n"; !strings.HasSuffix(s.table(), want) {
		t.Errorf("the table does not end in %q:\n%s", want, s.table())
	}
}

func TestScalingSizes(t *testing.T) {
	for most, want := range map[int][]int{100: {100}, 999: {100, 300}, 1000: {100, 300, 1000}, 3000: {100, 300, 1000, 3000}} {
		if got := sizesUpTo(most); !slices.Equal(got, want) {
			t.Errorf("the sizes up to %d are %v, want %v", most, got, want)
		}
	}
}

func TestScalingRefusesBadArguments(t *testing.T) {
	for _, args := range [][]string{{"-gas", "99"}, {"-naive", "0"}, {"-unknown"}, {"gas"}} {
		if runScaling(io.Discard, t.TempDir(), args) == nil {
			t.Errorf("%q is accepted", args)
		}
	}
}
