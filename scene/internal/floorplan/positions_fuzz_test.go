package floorplan

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"github.com/jostle/jostle/scene/internal/textfile"
)

func FuzzReadPositions(f *testing.F) {
	for _, text := range append([]string{
		"x;y\n5.268.347,5;1'000\n5\u00a0268;,5e-3", "x|y\n1|2\nTotal|1", "x\ty\n1,125\t2", "x,y,x\n1,2,3", "Caf\xe9\rx in mm,y (metres)\r1,2\x1a",
		"\xff\xfex\x00,\x00y\x00\n\x001\x00,\x002\x00",
	}, spreadsheets...) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, saved string) {
		positions, err := unstated.ReadPositions(strings.NewReader(saved))
		if err != nil {
			if positions != nil || strings.Contains(err.Error(), "\n") || !utf8.ValidString(err.Error()) {
				t.Fatalf("want an error of one line, and nothing else: %v, %q", positions, err)
			}
			return
		}
		text, _ := textfile.Read(strings.NewReader(saved), maxFileBytes)
		lines, last := strings.Count(text, "\n")+1, 1
		plain := strings.Builder{}
		plain.WriteString("x,y")
		for _, p := range positions {
			if !(math.Abs(p.At.X) <= math.MaxFloat64 && math.Abs(p.At.Y) <= math.MaxFloat64) || p.Line <= last || p.Line > lines {
				t.Fatalf("%+v follows line %d of %d", p, last, lines)
			}
			fmt.Fprintf(&plain, "%s%v,%v", strings.Repeat("\n", p.Line-last), p.At.X, p.At.Y)
			last = p.Line
		}
		if !utf8.ValidString(text) {
			text = plain.String() // Only Unicode can be saved again as UTF-16.
		}
		windows, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(text+"\n", "\n", "\r\n"))
		for how, other := range map[string]string{
			"plainly":          plain.String(),
			"with semicolons":  strings.NewReplacer(",", ";", ".", ",").Replace(plain.String()),
			"as Windows would": windows,
		} {
			if again, err := unstated.ReadPositions(strings.NewReader(other)); len(positions) == 0 || !slices.Equal(again, positions) {
				t.Fatalf("%v, saved %s, reads as %v, %v", positions, how, again, err)
			}
		}
	})
}
