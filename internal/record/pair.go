package record

// Proxy is the index of an awake shape.
type Proxy int32

// MaxProxies bounds proxies and tree items, which a Pair holds in 28 bits each.
const MaxProxies = 1 << 28

// Image says that B is seen shifted by Image times the period. Each part is -1, 0 or 1.
type Image struct{ X, Y int8 }

// Pair is two shapes that may touch, packed so that integer order is the canonical order:
// by A, then moving before fixed, then by B, then by image.
type Pair uint64

const (
	pairShiftB = 4
	pairFixed  = 1 << 32
	pairShiftA = 33
)

// MovingPair packs two proxies, of which a must be the lower.
func MovingPair(a, b Proxy, image Image) Pair {
	return Pair(a)<<pairShiftA | Pair(b)<<pairShiftB | Pair(image.X+1)<<2 | Pair(image.Y+1)
}

// FixedPair packs a proxy and an item of the tree.
func FixedPair(a Proxy, item int32, image Image) Pair {
	return MovingPair(a, Proxy(item), image) | pairFixed
}

// A returns the proxy that owns the pair.
func (p Pair) A() Proxy { return Proxy(p >> pairShiftA) }

// B returns a proxy above A or, if the pair is fixed, an item of the tree.
func (p Pair) B() int32 { return int32(uint32(p) >> pairShiftB) }

// Fixed reports whether B is an item of the tree.
func (p Pair) Fixed() bool { return p&pairFixed != 0 }

// Plain reports whether B is a proxy, and not seen shifted.
func (p Pair) Plain() bool { return p&(pairFixed|1<<pairShiftB-1) == MovingPair(0, 0, Image{}) }

// Image returns the copy of B that A meets.
func (p Pair) Image() Image { return Image{int8(p>>2&3) - 1, int8(p&3) - 1} }

// WithoutImage returns a number that orders pairs by their shapes alone.
func (p Pair) WithoutImage() uint64 { return uint64(p) >> pairShiftB }

// FinderCounters describes the last update of the pairs.
type FinderCounters struct {
	Tests    int // box tests
	Levels   int // occupied levels of the grid
	Cut      int // heaped shapes that had more heaped partners than they keep
	Searched int // proxies that searched
}
