package wire

import (
	"errors"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/jostle/jostle/internal/record"
)

func readTable(words []uint32) (table record.HandleTable, err error) {
	var out Writer
	for _, word := range words {
		out.U32(word)
	}
	in := Reader{data: out.data}
	in.RetiringHandles(&table, record.MaxProxies)
	return table, in.Close()
}

func TestDamagedRunsOfHandlesAreRefused(t *testing.T) {
	good := []uint32{
		tidied, 4, 3, // the floor, and how many free indices are tidy
		3, 1, 2, 4, 3, 3, 1, // two alive, three free and one alive
		1, 4, 3, // indices 4, 3 and 2 are free
		0, 0, // none is retired or aged
	}
	table, err := readTable(good)
	if err != nil || !slices.Equal(table.Generations, []uint32{1, 1, 4, 4, 4, 3}) || !slices.Equal(table.Free, []uint32{4, 3, 2}) {
		t.Fatalf("the good table reads as %+v, with the error %v", table, err)
	}
	for _, c := range []struct {
		what string
		at   int
		word uint32
	}{
		{"an odd floor", 1, 5},
		{"a floor that is nearly spent", 1, math.MaxInt32 + 1},
		{"more tidy indices than free ones", 2, 4},
		{"more runs than bytes", 3, 1000},
		{"a generation of 0", 6, 0},
		{"free indices that are alive", 6, 5},
		{"free indices that are spent", 6, spent},
		{"dead indices that are not free", 8, 2},
		{"an empty run", 5, 0},
		{"too long a run", 9, longestRun + 1},
		{"a free run that starts past the end", 11, 6},
		{"a free run that falls below 0", 11, 1},
		{"a free run that is too short", 12, 2},
		{"a free run that is too long", 12, 4},
	} {
		words := slices.Clone(good)
		words[c.at] = c.word
		if _, err := readTable(words); !errors.Is(err, ErrDamaged) {
			t.Errorf("%s gives the error %v", c.what, err)
		}
	}
	for length := range good {
		if _, err := readTable(good[:length]); !errors.Is(err, ErrDamaged) {
			t.Errorf("a table cut to %d words gives the error %v", length, err)
		}
	}
}

func TestLongRunsOfHandlesAreSplit(t *testing.T) {
	for _, free := range []int{1, longestRun - 1, longestRun, longestRun + 1, 3 * longestRun} {
		want := record.HandleTable{Generations: append(slices.Repeat([]uint32{2}, free), 1), Alive: 1, Floor: 2, Tidy: free}
		for i := range free {
			want.Free = append(want.Free, uint32(free-1-i))
		}
		var out Writer
		var got record.HandleTable
		out.Handles(&want)
		in := Reader{data: out.data}
		in.Handles(&got, 1)
		got.Retired, got.Aged = nil, nil
		if err := in.Close(); err != nil || !reflect.DeepEqual(got, want) || len(out.data) > 100 {
			t.Errorf("%d free indices take %d bytes, and read back with the error %v or as another table", free, len(out.data), err)
		}
	}
}
