package floorplan

import (
	"slices"
	"strings"
	"testing"

	"github.com/jostle/jostle/geom"
)

func readPoints(text string) ([]geom.Vec, error) {
	positions, err := unstated.ReadPositions(strings.NewReader(text))
	var points []geom.Vec
	for _, p := range positions {
		points = append(points, p.At)
	}
	return points, err
}

// spreadsheets all hold the same two positions.
var spreadsheets = []string{
	"x,y\n1.125,-2.5\n3,4",
	"\ufeffX , Y\r\n 1.125, \u22122.5\r\n\r\n,\r\n+3,4e0\r\n",
	"sep=;\nx;y\n1,125;-2,5\n3;4\n",
	"Start, by camera;;\n;;\nid;y [m];x (m)\n#1;-2,5;1,125\n#2;4;3\n",
	"name,\"x\",\"y\"\n\"Ng,\nA.\",\"1,125\",\"-2,5\"\nB,3,4\n",
	"x/m\tnote\ty/m\n1,125\t\t-2,5\n3\tlate\t4\n",
	"x/cm,y_mm\n112.5,-2500\n# a remark\nx/cm,y_mm\n300,\"4,000\"\n",
	"# id x/m y/m\n1  1.125 -2.5\n2  3     4\n",
	"# id x/m y/m\n1 1.125\t-2.5\n2 \t3 4\n",
	"name x y\nA. Ng\t1.125\t-2.5\n\t3\t4\n",
	"# framerate: 20 fps\n# id frame x/m y/m z/m\n1 0 1.1250 -2.5000 0\n2 0 3.0000 4.0000 0\n1 1 9.0000 9.0000 0\n",
	"#X,Y,Z: in metres\n\n#ID\tFR\tX\tY\tZ\n1\t7\t9\t9\t0\n2\t5\t1.125\t-2.500\t0\n2\t6\t9\t9\t0\n3\t5\t3.000\t4.000\t0\n",
	"step,id,name,x,y\n0,1,,1.125,-2.5\n0,2,,3,4\n1,1,,9,9\n",
	"pos_x,pos_y,max\n1.125,-2.5\n3,4,5,,\n",
}

func TestPositionsAsSpreadsheetsSaveThem(t *testing.T) {
	want := []geom.Vec{{X: 1.125, Y: -2.5}, {X: 3, Y: 4}}
	for _, text := range spreadsheets {
		if got, err := readPoints(text); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q: %v, %v", text, got, err)
		}
	}
}

func TestOtherNumbersSettleTheDecimalMark(t *testing.T) {
	for text, want := range map[string]float64{
		"x,y\n1.125,2":               1.125,
		"x;y\n1,125;2":               1.125,
		"x\ty\n1.125\t0.125":         1.125,
		"x;y\n1.125;2,5":             1125,
		"x,y\n\"1,125\",2.5":         1125,
		"x;y\n5.268.347,5;1":         5268347.5,
		"x;y\n5\u00a0268\u00a0347;1": 5268347,
	} {
		if got, err := readPoints(text); err != nil || got[0].X != want {
			t.Errorf("%q: %v, %v; want x = %v", text, got, err, want)
		}
	}
}

func TestBadPositionsNameTheLine(t *testing.T) {
	for text, want := range map[string]string{
		"":                         "columns x and y",
		"1,2\n3,4":                 "columns x and y",
		"lon,lat\n7,51":            "the plan is in metres",
		"frame,x,y\nfirst,1,2":     "line 2: the frame",
		"x,y\n":                    "no positions",
		"x,y,x\n1,2,3":             "columns 1 and 3",
		"x/px,y/px\n1,2":           "unknown unit",
		"x,y\n1,2\n\n3,":           "line 4 has no y",
		"x,y\n1,5,2,5":             "line 2 has 4 cells",
		"x,y\n1,NaN":               `line 2: y is "NaN"`,
		"x,y\n1,1e999":             "line 2: y",
		"x,y\n#N/A,1":              "line 2: x",
		"id,x,y\n1,1,1\nTotal,1,1": "line 3",
		"x\ty\n1,125\t2":           "1.125 or 1125",
		"x;y\n1.125;2":             "1.125 or 1125",
		"x,y\n\"1,125\",2":         "1.125 or 1125",
		"x;y\n1.5;2,5\n1,125;0":    "line 3: x",
	} {
		_, err := readPoints(text)
		wantError(t, text, err, want)
	}
}
