package num

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSortKeysAgreesWithTheLibrary(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var spare []uint64
	for range 200 {
		keys, mask := make([]uint64, random.IntN(1000)), random.Uint64()&random.Uint64()>>random.IntN(64)<<random.IntN(32)
		for i := range keys {
			keys[i] = random.Uint64() & mask
		}
		want := slices.Sorted(slices.Values(keys))
		if spare = SortKeys(keys, spare); !slices.Equal(keys, want) {
			t.Fatalf("%d keys of mask %#x are out of order", len(keys), mask)
		}
	}
}
