package main

import (
	"math"

	"github.com/jostle/jostle/internal/record"
)

const distanceBits = math.MaxUint32 &^ (record.RankingCandidates - 1) // of a key

// rank fills in a record.Ranking, with a seeker in each 32-bit lane.
func rank(r *routine) {
	field := fieldsOf[record.Ranking](r.scalar(r.argument("ranking")))
	selectKeys(r, field, measureKeys(r, field))
	judgeKeys(r, field)
}

// eachRun gives body the address of each record.Run, of which there is at least one.
func (r *routine) eachRun(field func(string) address, body func(run func(string) address)) {
	run, left := r.addressOf(field("Runs")), r.scalar(field("RunCount"))
	r.loop(func() condition {
		body(fieldsOf[record.Run](run))
		run.increase(number(8))
		return left.decrease(number(1)).is(isUnequal, number(0))
	})
}

// measureKeys writes every candidate's keys to Scratch, and returns where they end.
func measureKeys(r *routine, field func(string) address) (keys *scalar) {
	keys = r.addressOf(field("Scratch"))
	points, listed := r.scalar(r.argument("points")), r.addressOf(field("Points"))
	mask, one, ordinal, self := r.load(repeated32(distanceBits)), r.load(repeated32(1)), r.load(repeated32(0)), r.load(field("Self"))
	var seekers [2]components
	for i := range seekers {
		seekers[i] = components{r.load(field("X").plus(i * vectorBytes)), r.load(field("Y").plus(i * vectorBytes))}
	}
	r.eachRun(field, func(run func(string) address) {
		point, end, index := r.scalar(run("First")), r.scalar(run("End")), r.spread32(run("First"))
		next := r.scalar(point).shiftLeft(4).increase(points)
		r.loop(func() condition {
			candidate := r.spreadVec(next.at(0))
			distances := func(from components) *vector {
				offset := candidate.sub(from)
				return offset.dot(offset).narrow()
			}
			r.join(distances(seekers[0]), distances(seekers[1])).and(mask).or(index.equal32(self).or(ordinal)).store(keys.at(0))
			point.store(listed.at(0).sized(4))
			ordinal.set(ordinal.add32(one))
			index.set(index.add32(one))
			keys.increase(number(vectorBytes))
			listed.increase(number(4))
			next.increase(number(halfBytes))
			return point.increase(number(1)).is(isLess, end)
		})
	})
	return keys
}

// selectKeys puts the least Depth + 1 keys in Least. A pass sinks each key through a few registers, which
// keep the least, and leaves what comes out at the bottom for the next pass.
func selectKeys(r *routine, field func(string) address, keysEnd *scalar) {
	least, left := r.addressOf(field("Least")), r.scalar(field("Depth"))
	r.loop(func() condition {
		var kept [record.RankingPass]*vector
		for i := range kept {
			kept[i] = r.variable(repeated32(math.MaxUint32))
		}
		keys := r.addressOf(field("Scratch"))
		r.loop(func() condition {
			key := r.load(keys.at(0))
			for _, k := range kept {
				greater := k.max32(key)
				k.set(k.min32(key))
				key = greater
			}
			key.store(keys.at(0))
			return keys.increase(number(vectorBytes)).is(isUnequal, keysEnd)
		})
		for i, k := range kept {
			k.store(least.at(i * vectorBytes))
		}
		least.increase(number(record.RankingPass * vectorBytes))
		return left.decrease(number(record.RankingPass)).is(isAtLeast, number(0))
	})
}

// judgeKeys sets Found and Doubt.
func judgeKeys(r *routine, field func(string) address) {
	least, left := r.addressOf(field("Least")), r.scalar(field("Depth"))
	mask, found, doubt := r.load(repeated32(distanceBits)), r.variable(repeated32(0)), r.variable(repeated32(0))
	limit := r.spread32(field("Limit")).and(mask)
	r.loop(func() condition {
		this, next := mask.and(least.at(0)), mask.and(least.at(vectorBytes))
		doubt.set(doubt.or(next.min32(limit).equal32(this)))
		found.set(found.sub32(this.min32(limit).equal32(this)))
		least.increase(number(vectorBytes))
		return left.decrease(number(1)).is(isUnequal, number(0))
	})
	found.store(field("Found"))
	doubt.store(field("Doubt"))
}
