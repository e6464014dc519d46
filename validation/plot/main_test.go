package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jostle/jostle/validation/crowds"
)

func TestReportReplacesOnlyItsBlock(t *testing.T) {
	docs := t.TempDir()
	page := filepath.Join(docs, "validation.md")
	if err := os.WriteFile(page, []byte("above\n<!-- crowds -->\nstale\n<!-- end -->\nbelow\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	var r report
	r.addCrowd(crowds.Series{Name: "Test 1: a curve", Points: []crowds.Point{
		{X: 1, Measured: 2, Expected: 2, Low: 1, High: 3}, {X: 2, Measured: 9, Expected: 2, Low: 1, High: 3},
	}})
	if err := r.write(docs, "crowds"); err != nil {
		t.Fatal(err)
	}
	text, _ := os.ReadFile(page)
	for _, want := range []string{"above\n<!-- crowds -->\n| Quantity", "| 2 | 1 to 3 | yes |", "| 9 | 1 to 3 | **no** |", "test-1-a-curve.png)\n<!-- end -->\nbelow"} {
		if !strings.Contains(string(text), want) {
			t.Errorf("the page lacks %q:\n%s", want, text)
		}
	}
	if _, err := os.Stat(filepath.Join(docs, "validation", "test-1-a-curve.png")); err != nil {
		t.Error(err)
	}
	if r.write(docs, "particles") == nil || run(docs, []string{"neither"}) == nil {
		t.Error("a missing mark or an unknown group is accepted")
	}
}
