package kernel

import (
	"math"
	"math/bits"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
)

func survey(boxes []geom.AABB) record.Survey {
	inf := math.Inf(1)
	longest, halfPerimeter := 0.0, inf
	minX, minY, maxX, maxY := inf, inf, inf, inf // maxima are negated, since min is cheaper on amd64
	for i := range boxes {
		box := &boxes[i]
		minX, minY = min(minX, box.Min.X), min(minY, box.Min.Y)
		maxX, maxY = min(maxX, -box.Max.X), min(maxY, -box.Max.Y)
		width, height := box.Max.X-box.Min.X, box.Max.Y-box.Min.Y
		if usual := width <= longest && height <= longest && width+height >= halfPerimeter; !usual {
			longest, halfPerimeter = max(longest, width, height), min(halfPerimeter, width+height)
		}
	}
	return record.Survey{Bounds: geom.AABB{Min: geom.V(minX, minY), Max: geom.V(-maxX, -maxY)}, Longest: longest, MinHalfPerimeter: halfPerimeter}
}

func firstMisfit(given, kept []geom.AABB, slack float64) int {
	kept = kept[:len(given)]
	for i := range given {
		box, fat := &given[i], &kept[i]
		fits := fat.Min.X <= box.Min.X && box.Max.X <= fat.Max.X && fat.Min.Y <= box.Min.Y && box.Max.Y <= fat.Max.Y &&
			(fat.Max.X-fat.Min.X)+(fat.Max.Y-fat.Min.Y) <= slack*((box.Max.X-box.Min.X)+(box.Max.Y-box.Min.Y))
		if !fits {
			return i
		}
	}
	return len(given)
}

func scan(s *record.Scan, first, end int) (next int) {
	hits, tests, level := uint(0), uint32(0), &s.Levels[0]
	for next = first; next < end && hits <= record.FullScan; next++ {
		if len(s.Ranks) > 0 {
			level = &s.Levels[s.Ranks[next]]
		}
		s.Owners[hits%record.ScanHits] = uint32(next)
		// The low half of a sum is then negative unless the entry's item is above this one.
		probe := s.Keys[next].Probe() - record.GridEntry(next+1)
		before, left := hits, s.Buckets[next]-level.First-1-level.Stride
		for range 3 {
			bucket := left & level.Mask
			if bucket > level.Mask-2 {
				s.Hits, s.Tests = int(before), int(tests)
				return next
			}
			at := s.Starts[level.First+bucket]
			count := s.Starts[level.First+bucket+3] - at
			if count > record.LongRow {
				s.Hits, s.Tests = int(before), int(tests)
				return next
			}
			hits = scanRow(s, hits, probe, at, count)
			left, tests = left+level.Stride, tests+count
		}
	}
	s.Hits, s.Tests = int(hits), int(tests)
	return next
}

// scanRow tests entries four at a time, and then takes back the hits beyond the row's end.
func scanRow(s *record.Scan, hits uint, probe record.GridEntry, at, count uint32) uint {
	for ; ; at, count = at+4, count-4 {
		block := (*[4]record.GridEntry)(s.Entries[int(at) : int(at)+4])
		var after [5]uint
		after[0] = hits
		after[1] = testEntry(s, after[0], block[0], probe)
		after[2] = testEntry(s, after[1], block[1], probe)
		after[3] = testEntry(s, after[2], block[2], probe)
		after[4] = testEntry(s, after[3], block[3], probe)
		if count <= 4 {
			return after[count]
		}
		hits = after[4]
	}
}

// testEntry stores every item but moves on only after a hit.
func testEntry(s *record.Scan, hits uint, entry, probe record.GridEntry) uint {
	const itemSign = 1 << 31
	s.Partners[hits%record.ScanHits] = uint32(entry)
	_, hit := bits.Sub64(uint64((entry+probe)&(record.BoxSigns|itemSign)), 1, 0)
	return hits + uint(hit)
}

func locate(l *record.GridLevel, first int, boxes []geom.AABB, keys []record.GridEntry, buckets []uint32) {
	keys, buckets = keys[:len(boxes)], buckets[:len(boxes)]
	for i := range boxes {
		keys[i], buckets[i] = l.Locate(first+i, &boxes[i])
	}
}

func weed(boxes []geom.AABB, pairs []record.Pair) (kept int) {
	for _, pair := range pairs {
		pairs[kept] = pair
		kept += int(overlapping(&boxes[pair.A()], &boxes[pair.B()]))
	}
	return kept
}

func meet(boxes []geom.AABB, box *geom.AABB) (mask uint64) {
	for i := len(boxes) - 1; i >= 0; i-- {
		mask = mask<<1 | overlapping(&boxes[i], box)
	}
	return mask
}

// overlapping returns 1 or 0, without a branch.
func overlapping(a, b *geom.AABB) uint64 {
	return uint64(num.OneIf(a.Min.X <= b.Max.X) & num.OneIf(b.Min.X <= a.Max.X) & num.OneIf(a.Min.Y <= b.Max.Y) & num.OneIf(b.Min.Y <= a.Max.Y))
}
