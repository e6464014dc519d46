package floorplan

import (
	"reflect"
	"slices"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/jostle/jostle/geom"
)

// savedEachWay returns a text in the encodings that editors and spreadsheets offer.
func savedEachWay(t *testing.T, text string) map[string]string {
	t.Helper()
	saved := map[string]string{}
	for name, e := range map[string]encoding.Encoding{
		"UTF-8":          unicode.UTF8,
		"UTF-8 with BOM": unicode.UTF8BOM,
		"UTF-16LE":       unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE":       unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		"Windows-1252":   charmap.Windows1252,
	} {
		var err error
		if saved[name], err = e.NewEncoder().String(text); err != nil {
			t.Fatal(err)
		}
	}
	return saved
}

func TestPositionsReadAlikeInEveryEncoding(t *testing.T) {
	want := []geom.Vec{{X: 5268.5, Y: -2}, {X: 1000, Y: 4}}
	for _, text := range []string{
		"Départ – entrée;;\r\nPrénom;x\u00a0(m);y\u00a0\r\nZoë;5\u00a0268,5;\u00a0-2\r\n\u00a0;;\r\n# déjà vu\r\nÅsa;1’000;4\u00a0\r\n",
		"où x y\nvoilà 5268.5 -2\nàà 1000 4\n",
	} {
		for name, saved := range savedEachWay(t, text) {
			if got, err := readPoints(saved); err != nil || !slices.Equal(got, want) {
				t.Errorf("%q in %s: %v, %v", text, name, got, err)
			}
		}
	}
}

func TestADashIsNotTakenForASpaceInAnyEncoding(t *testing.T) {
	for _, saved := range savedEachWay(t, "x;y\n–2;1\n") {
		_, err := readPoints(saved)
		wantError(t, saved, err, "line 2: x")
	}
}

func TestPlansReadAlikeInEveryEncoding(t *testing.T) {
	want := mustReadPlan(t, "POLYGON((0 0,4 0,4 3,0 0))")
	for name, saved := range savedEachWay(t, "POLYGON\u00a0((0\u00a00,\u00a04 0,\r\n4 3, 0 0))\r\n") {
		if got := mustReadPlan(t, saved); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %v, want %v", name, got, want)
		}
	}
}
