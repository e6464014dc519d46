package main

import (
	"math"
	"reflect"

	"github.com/jostle/jostle/internal/record"
)

// These are the twins of sift, bend and gapAhead in kernel/search_look.go, with a walker in each lane.
// As there, a truth value is a sign bit.

const walkerShift = 5 // a record.Walker is 32 bytes

func sift(r *routine) {
	if reflect.TypeFor[record.Walker]().Size() != 1<<walkerShift {
		panic("a Walker has changed its size")
	}
	view, walkers := fieldsOf[record.View](r.scalar(r.argument("view"))), r.scalar(r.argument("walkers"))
	from, lead, reachSq := r.spreadVec(view("From")), r.spreadVec(view("Lead")), r.spread64(view("RadiusSq"))
	count, packer, stride := r.scalar(number(0)), r.packer(laneOrder{0, 1, 2, 3}), r.load(repeated64(record.Width))
	r.eachRun(view, func(run func(string) address) {
		next, left := r.scalar(run("First")), r.scalar(run("End"))
		index, end := r.spread64(next).add64(laneNumbers), r.spread64(left)
		left.decrease(next)
		next.shiftLeft(walkerShift).increase(walkers)
		r.loop(func() condition {
			walker := func(lane int) address { return next.at(lane << walkerShift) }
			even, odd := r.loadHalves(walker(0), walker(2)), r.loadHalves(walker(1), walker(3))
			offset := components{even.firsts(odd), even.seconds(odd)}.sub(from)
			apart := offset.sub(lead)
			near := apart.dot(apart).less(reachSq).and(end.greater64(index))
			packer.pack(near.laneBits64(), count, column{offset.x, view("X")}, column{offset.y, view("Y")}, column{index, view("Index")})
			index.set(index.add64(stride))
			next.increase(number(record.Width << walkerShift))
			return left.decrease(number(record.Width)).is(isGreater, number(0))
		})
	})
	count.store(view("Count"))
}

// eachGroup loops over a view's neighbours. It gives body the addresses in the columns, and a mask of the lanes that are in use.
func (r *routine) eachGroup(view *scalar, body func(column func(string) address, used *vector)) {
	count := fieldsOf[record.View](view)("Count")
	moved, left, lanesLeft := r.scalar(view), r.scalar(count), r.spread64(count).sub64(laneNumbers)
	r.loop(func() condition {
		body(fieldsOf[record.View](moved), lanesLeft.greater64(repeated64(0)))
		lanesLeft.set(lanesLeft.sub64(repeated64(record.Width)))
		moved.increase(number(vectorBytes))
		return left.decrease(number(record.Width)).is(isGreater, number(0))
	})
}

// traits gathers the headings and radii of four walkers.
func (r *routine) traits(walkers *scalar, indices address) (heading components, radius *vector) {
	var rows [record.Width]*vector
	for lane := range rows {
		offset := r.scalar(indices.plus(8 * lane)).shiftLeft(walkerShift)
		rows[lane] = r.loadHalf(fieldsOf[record.Walker](walkers)("HeadingX").indexed(offset, 1))
	}
	radius = rows[0].zipHigh32(rows[1]).firsts(rows[2].zipHigh32(rows[3])).widen()
	low, high := rows[0].zipLow32(rows[1]), rows[2].zipLow32(rows[3])
	return components{low.firsts(high).widen(), low.seconds(high).widen()}, radius
}

// accumulate adds the lanes of x and of y, in their order, to the two numbers of a sum.
func accumulate(sum, x, y *vector) {
	even, odd := x.firsts(y), x.seconds(y)
	for _, terms := range []func() *vector{even.low, odd.low, even.high, odd.high} {
		sum.set(sum.add(terms()))
	}
}

func bend(r *routine) {
	pointer, walkers := r.scalar(r.argument("view")), r.scalar(r.argument("walkers"))
	view := fieldsOf[record.View](pointer)
	model := func(name string) *vector { return r.spread64(view("Model." + name)) }
	route, zero := r.spreadVec(view("Direction")), r.load(repeated(0))
	away, sidestep := r.loadHalf(zero), r.loadHalf(zero)
	r.eachGroup(pointer, func(column func(string) address, used *vector) {
		heading, radius := r.traits(walkers, column("Index"))
		heeded := route.dot(heading).sub(model("Oncoming"))
		offset := components{r.load(column("X")), r.load(column("Y"))}
		distance, width := offset.dot(offset).sqrt(), r.spread64(view("Radius")).add(radius)
		gap := distance.sub(width)
		gap.store(column("Gap"))
		width.store(column("Width"))
		decay := r.load(repeated(1)).sub(gap.mul(model("PerRange")).mul(repeated(1.0 / 16))).max(zero)
		for range 4 {
			decay = decay.mul(decay)
		}
		weight := decay.div(distance.add(repeated(record.Tiny)))
		accumulate(away, used.and(offset.x.mul(weight)), used.and(offset.y.mul(weight)))

		left, nearness, along := route.cross(offset), model("Ahead").sub(gap), route.dot(offset)
		ahead := used.and(r.load(repeated(record.Tiny)).sub(along))
		crowding := ahead.choose(along.mul(weight), zero)
		heeded = heeded.and(ahead).and(left.abs().sub(width).sub(model("Aside")))
		side := left.add(model("Bias")).and(repeated64(1 << 63))
		accumulate(sidestep, heeded.unless(nearness).choose(nearness.or(side), zero), crowding)
	})
	away.store(view("Away"))
	sidestep.store(view("Sidestep")) // and Crowding
}

func gapAhead(r *routine) {
	view := r.scalar(r.argument("view"))
	direction, tiny := r.spreadVec(fieldsOf[record.View](view)("Direction")), r.load(repeated(record.Tiny))
	none, least := r.load(repeated(math.Inf(1))), r.variable(repeated(math.Inf(1)))
	r.eachGroup(view, func(column func(string) address, used *vector) {
		offset := components{r.load(column("X")), r.load(column("Y"))}
		inWay := used.and(tiny.sub(direction.dot(offset))).and(direction.cross(offset).abs().sub(column("Width")))
		least.set(least.min(inWay.choose(column("Gap"), none)))
	})
	two := least.low().min(least.high())
	two.min(two.swap()).storeFirst(r.result())
}
