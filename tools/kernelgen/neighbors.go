package main

import (
	"math"
	"reflect"
	"strings"

	"github.com/jostle/jostle/internal/record"
)

// A kernel over groups works on a record.Fluid, and may loop once over the couples of neighbours that a group's lanes share.
// Inside that loop a value is "single": each lane holds two float32, one for each of the couple. It has add, sub, mul, min, max,
// sqrt and less, and the operations of this file.

// env returns the type of the struct that the kernel is given.
func (p *program) env() reflect.Type {
	if p.walk == overGroups {
		return reflect.TypeFor[record.Fluid]()
	}
	return reflect.TypeFor[record.Env]()
}

// total gathers a term from each neighbour. It is read after the loop.
type total struct{ variable }

func (p *program) newSum(term *value, whole bool) total {
	at := place{region: inSum, offset: len(p.sums), whole: whole}
	p.sums, p.code = append(p.sums, at), append(p.code, &instruction{op: opAccumulate, in: []*value{term}, place: at})
	return total{variable{p, at}}
}

// sum adds up a term in single precision, apart for the first and the second of each couple.
func (a *value) sum() total { return a.p.newSum(a, false) }

// exactSum cuts a term to a whole number, which must fit an int32, and adds those up. What two particles add to each
// other's sums then cancels exactly, so momentum is kept.
func (a *value) exactSum() total { return a.p.newSum(a.toWhole(), true) }

// toWhole cuts a number to an int32, which it must fit. fromWhole rounds one to single precision.
func (a *value) toWhole() *value   { return a.p.emit(opTruncate, a) }
func (a *value) fromWhole() *value { return a.p.emit(opUnpackX, a) }

type vecTotal struct{ x, y total }

func (s vecTotal) get() vec { return vec{s.x.get(), s.y.get()} }

func (a vec) sum() vecTotal      { return vecTotal{a.x.sum(), a.y.sum()} }
func (a vec) exactSum() vecTotal { return vecTotal{a.x.exactSum(), a.y.exactSum()} }

// forNeighbors runs body for each couple, in order. Values enter the loop only through own, and leave it as sums.
func (p *program) forNeighbors(body func()) {
	p.code, p.loops, p.single = append(p.code, &instruction{op: opNeighbors}), true, true
	body()
	p.code, p.single = append(p.code, &instruction{op: opEndNeighbors}), false
}

// own reads a column of Shared before the loop. In the loop, get gives the lane's own entry twice.
func (p *program) own(column string) variable {
	p.single = true
	defer func() { p.single = false }()
	return p.local(p.column("Shared." + column).get())
}

// neighbor reads the couple's entries of a column of Shared, which are the same in every lane.
func (p *program) neighbor(column string) *value {
	return variable{p, p.envField(inNeighbor, "Shared."+column)}.get()
}

// isShared reports whether a place is a column of float32.
func (p place) isShared() bool { return p.region == inColumn && strings.HasPrefix(p.name, "Shared.") }

// laneConstant returns the float64 whose bits fill a lane with a constant.
func (p place) laneConstant() float64 {
	if p.single {
		return math.Float64frombits(uint64(math.Float32bits(float32(p.constant))) * (1<<32 + 1))
	}
	return p.constant
}

// link is the record.Link to the couple.
func (p *program) link() variable { return variable{p, place{region: inLink}} }

// pack cuts both parts to whole numbers, which must fit 16 bits, and gives the int32 65,536 x + y.
func (a vec) pack() *value { return a.x.p.emit(opPack, a.x, a.y) }

// unpack gives both parts, times 65,536. The x keeps the y as noise below its last bit, which saves an operation.
// Opposite vectors stay exactly opposite.
func (a *value) unpack() vec { return vec{a.fromWhole(), a.p.emit(opUnpackY, a)} }

// siftNeighbors drops from the lists, and from their counts, the couples for which a test fails throughout.
// It must be all that the kernel does.
func (p *program) siftNeighbors(test func() mask) {
	p.sifts = true
	p.forNeighbors(func() {
		holds := test()
		p.code = append(p.code, &instruction{op: opRetain, in: []*value{holds.v}})
	})
}
