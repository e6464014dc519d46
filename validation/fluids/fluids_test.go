package fluids

import "testing"

func TestExperiments(t *testing.T) {
	for _, e := range All() {
		t.Run(e.Name, func(t *testing.T) {
			if testing.Short() && (e.Name == "tank" || e.Name == "floats") {
				t.Skip("takes a thousand steps")
			}
			result, err := e.Run()
			if err != nil || len(result.Rows) == 0 {
				t.Fatalf("there are %d rows, and the error is %v", len(result.Rows), err)
			}
			for _, row := range result.Rows {
				if t.Logf("%s: %.4g", row.What, row.Measured); !row.Holds() {
					t.Errorf("%s is %.4g, want %.4g to %.4g", row.What, row.Measured, row.Low, row.High)
				}
			}
		})
	}
}
