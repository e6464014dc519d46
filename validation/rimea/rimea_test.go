package rimea

import (
	"flag"
	"fmt"
	"strings"
	"testing"
)

var full = flag.Bool("full", false, "run the tests at full size")

// knownToFail starts the one row that docs/validation.md publishes as failing.
const knownToFail = "No jam at the second"

func TestRiMEA(t *testing.T) {
	size := Quick
	if *full {
		size = Full
	}
	slow := map[int]bool{4: true, 8: true, 9: true, 11: true, 12: true, 13: true, 15: true}
	for _, test := range All() {
		t.Run(fmt.Sprintf("%02d", test.Number), func(t *testing.T) {
			if slow[test.Number] && testing.Short() {
				t.Skip("slow")
			}
			result, err := test.Run(size)
			if err != nil {
				t.Fatal(err)
			}
			if len(result.Rows) == 0 || len(result.Charts)+len(result.Plans) == 0 {
				t.Error("it lacks a row or a plot")
			}
			for _, row := range result.Rows {
				report := t.Logf
				if !row.Holds && !strings.HasPrefix(row.What, knownToFail) {
					report = t.Errorf
				}
				report("%s: %s, want %s; holds: %t", row.What, row.Measured, row.Wanted, row.Holds)
			}
		})
	}
}

func TestAnEditThatChangesNothingIsAnError(t *testing.T) {
	if _, err := file("04").set("count", 199, 1).load(); err == nil {
		t.Error("the scene loads")
	}
}
