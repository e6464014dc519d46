package main

import (
	"math"
	"math/bits"

	"github.com/jostle/jostle/internal/record"
)

// These, and those of search_grid.go, are the twins of kernel/grid_portable.go. A corner of a box is half a vector.

const (
	boxShift = 5
	boxBytes = 1 << boxShift
)

// corners loads the lower corners of two boxes into one vector, and the upper ones into another.
func (r *routine) corners(a, b address) (low, high *vector) {
	return r.loadHalves(a, b), r.loadHalves(a.plus(halfBytes), b.plus(halfBytes))
}

// measureBoxes returns the sides of two boxes, and their half perimeters, each twice.
func measureBoxes(low, high *vector) (sides, halfPerimeters *vector) {
	sides = high.sub(low)
	return sides, sides.swap().add(sides)
}

// survey works inward from both ends. An odd box is then seen twice, which does no harm.
func survey(r *routine) {
	front := r.scalar(r.argument("boxes"))
	back := r.scalar(r.argument("count")).decrease(number(1)).shiftLeft(boxShift).increase(front)
	lowest, highest := r.corners(front.at(0), back.at(0))
	_, leastHalfPerimeter := measureBoxes(lowest, highest)
	longest, ordered := r.variable(repeated(0)), r.variable(repeated64(math.MaxUint64))
	r.loop(func() condition {
		low, high := r.corners(front.at(0), back.at(0))
		sides, halfPerimeters := measureBoxes(low, high)
		lowest.set(lowest.min(low))
		highest.set(highest.max(high))
		longest.set(longest.max(sides))
		leastHalfPerimeter.set(leastHalfPerimeter.min(halfPerimeters))
		ordered.set(ordered.and(halfPerimeters.equal(halfPerimeters)))
		return front.increase(number(boxBytes)).is(isAtMost, back.decrease(number(boxBytes)))
	})
	result := fieldsOf[record.Survey](r.scalar(r.argument("result")))
	lowest.high().min(lowest.low()).store(result("Bounds.Min"))
	highest.high().max(highest.low()).store(result("Bounds.Max"))
	leastHalfPerimeter.high().min(leastHalfPerimeter.low()).storeFirst(result("MinHalfPerimeter"))
	sides := longest.high().max(longest.low())
	sides.max(sides.swap()).storeFirst(result("Longest"))
	ordered.all().store(r.result())
}

func fit(r *routine) {
	given, kept, count := r.scalar(r.argument("given")), r.scalar(r.argument("kept")), r.scalar(r.argument("count"))
	slack, fitting := r.spread64(r.argument("slack")), r.scalar(number(0))
	r.loop(func() condition {
		low, high := r.corners(given.at(0), given.at(boxBytes))
		fatLow, fatHigh := r.corners(kept.at(0), kept.at(boxBytes))
		_, halfPerimeters := measureBoxes(low, high)
		_, fatHalfPerimeters := measureBoxes(fatLow, fatHigh)
		fits := fatLow.atMost(low).and(high.atMost(fatHigh)).and(fatHalfPerimeters.atMost(halfPerimeters.mul(slack)))
		r.jumpIf(fits.laneBits64().is(isUnequal, number(0b1111)), "done")
		given.increase(number(2 * boxBytes))
		kept.increase(number(2 * boxBytes))
		return fitting.increase(number(2)).is(isLess, count)
	})
	r.label("done")
	fitting.store(r.result())
}

func weed(r *routine) {
	boxes, pairs := r.scalar(r.argument("boxes")), r.scalar(r.argument("pairs"))
	next, end, kept := r.scalar(pairs), r.addressOf(pairs.at(0).element(r.scalar(r.argument("count")))), r.scalar(number(0))
	shiftOf := func(a, b record.Proxy) number {
		return number(bits.TrailingZeros64(uint64(record.MovingPair(a, b, record.Image{}) - record.MovingPair(0, 0, record.Image{}))))
	}
	r.loop(func() condition {
		pair, lowBits := r.scalar(next.at(0)), r.scalar(next.at(0).sized(4))
		pair.store(pairs.at(0).element(kept))
		a := boxes.at(0).indexed(pair.shiftRight(shiftOf(1, 0)).shiftLeft(boxShift), 1)
		b := boxes.at(0).indexed(lowBits.mask(number(-1)<<shiftOf(0, 1)), boxBytes>>shiftOf(0, 1))
		kept.increase(r.loadHalves(a, b).atMost(r.loadHalves(b.plus(halfBytes), a.plus(halfBytes))).all())
		return next.increase(number(8)).is(isLess, end)
	})
	kept.store(r.result())
}

// meet goes from the last box to the first, shifting in a bit for each: one at a time until fours are left. With its
// maxima negated, a box overlaps another if all four of its numbers are at most the other's maxima and negated minima.
func meet(r *routine) {
	boxes, count, mask := r.scalar(r.argument("boxes")), r.scalar(r.argument("count")), r.scalar(number(0))
	end := r.scalar(count).shiftLeft(boxShift).increase(boxes)
	corner := func(name string) *vector {
		return r.spread64(r.argument(name + "X")).firsts(r.spread64(r.argument(name + "Y"))).low()
	}
	signs := r.load(literal{0, 0, 1 << 63, 1 << 63})
	limits := r.join(corner("max"), corner("min")).xor(signs)
	test := func(box int) *vector { return signs.xor(end.at(box * boxBytes)).atMost(limits) }

	r.jumpIf(count.mask(number(3)).is(isEqual, number(0)), "fours")
	r.loop(func() condition {
		end.decrease(number(boxBytes))
		mask.shiftLeft(1).merge(test(0).all())
		return count.decrease(number(1)).is(isUnequal, number(0))
	})
	r.label("fours")
	r.jumpIf(end.is(isEqual, boxes), "done")
	r.loop(func() condition {
		end.decrease(number(4 * boxBytes))
		first, last := test(0).evens32(test(1)), test(2).evens32(test(3))
		met := first.evens32(last).and(first.odds32(last)).laneBits32() // four by the minima, and four by the maxima
		mask.shiftLeft(4).merge(met.mask(r.scalar(met).shiftRight(4)))
		return end.is(isUnequal, boxes)
	})
	r.label("done")
	mask.store(r.result())
}
