package broadphase

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/jostle/jostle/geom"
)

func TestTreeAgreesWithAList(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := drawScatter(t)
		var tree Tree
		boxes := slices.Repeat([]geom.AABB{nowhere()}, 1+s.IntN(200))
		for range 10 {
			for range s.IntN(100) {
				item := s.IntN(len(boxes))
				switch s.IntN(5) {
				case 0:
					boxes[item] = nowhere()
					tree.Remove(item)
					continue
				case 1:
					boxes[item] = boxes[s.IntN(len(boxes))]
				default:
					boxes[item] = s.box()
				}
				tree.Set(item, boxes[item])
			}
			var rebuilt Tree
			for item, want := range boxes {
				if got, ok := tree.Box(item); ok != proper(&want) || ok && got != want {
					t.Fatalf("item %d has %v, want %v", item, got, want)
				}
				rebuilt.Set(item, want)
			}
			order := slices.Collect(tree.Overlapping(everywhere()))
			if len(order) != tree.Len() || !slices.Equal(order, slices.Collect(rebuilt.Overlapping(everywhere()))) {
				t.Fatalf("history shows in the order %v of %d items", order, tree.Len())
			}
			area := s.box().Grow(s.size)
			got, want := slices.Sorted(tree.Overlapping(area)), overlapping(boxes, area)
			if !slices.Equal(got, want) {
				t.Fatalf("%v overlaps %v, want %v", area, got, want)
			}
			checkAlong(t, s, boxes, tree.Along)
		}
	})
}

func depth(tree *Tree, id nodeID) int {
	if n := &tree.nodes[id]; !n.isLeaf() {
		return 1 + max(depth(tree, n.children[0]), depth(tree, n.children[1]))
	}
	return 0
}

func TestTreeStaysShallow(t *testing.T) {
	const count = 100_000 // a perfect tree has depth 17
	for name, box := range map[string]func(i int) geom.AABB{
		"sorted":    func(i int) geom.AABB { return boxAt(float64(i), 0, 1, 1) },
		"identical": func(int) geom.AABB { return boxAt(3, 4, 1, 1) },
		"far":       func(i int) geom.AABB { return boxAt(1e9+float64(i%300), -1e9+float64(i/300), 1, 1) },
		"with floors": func(i int) geom.AABB {
			if i%20_000 == 0 {
				return boxAt(0, float64(i/300), 2e9, 1)
			}
			return boxAt(float64(i%300), float64(i/300), 1, 1)
		},
	} {
		var tree Tree
		for i := range count {
			tree.Set(i, box(i))
		}
		area, tests, found := box(count/2+1), 0, 0
		tree.region(tree.root, &area, &tests, func(int) bool { found++; return true })
		if deepest := depth(&tree, tree.root); deepest > 24 || tests > 200+2*found {
			t.Errorf("%s: depth %d, and %d tests to find %d", name, deepest, tests, found)
		}
	}
}

func TestTreeWalksNearestFirst(t *testing.T) {
	var tree Tree
	for i := range int(100) {
		tree.Set(i, boxAt(float64(i), 0, 0.5, 0.5))
	}
	want := int(99)
	tree.Along(geom.V(200, 0), geom.V(-1, 0), geom.Vec{}, func(item int) float64 {
		if item != want {
			t.Fatalf("visited %d before %d", item, want)
		}
		want--
		return 1
	})
	if want != -1 {
		t.Errorf("stopped before %d", want)
	}
}

func TestTreeIgnoresWhatChangesNothing(t *testing.T) {
	var tree Tree
	tree.Set(2, everywhere())
	before := slices.Clone(tree.nodes)
	tree.Set(2, everywhere())
	tree.Set(-1, geom.AABB{})
	tree.Set(math.MaxInt32, geom.AABB{})
	tree.Set(1, boxAt(math.NaN(), 0, 1, 1))
	for _, item := range []int{-1, 0, 99} {
		tree.Remove(item)
	}
	if !slices.Equal(tree.nodes, before) || tree.Len() != 1 {
		t.Errorf("nodes %v were %v; %d items", tree.nodes, before, tree.Len())
	}
}
