package main

import (
	"encoding/binary"
	"reflect"

	"github.com/jostle/jostle/internal/record"
)

// locate takes four boxes at a time. Each is four integers of a half vector: min x and y, max x and y.
func locate(r *routine) {
	boxes, keys, buckets := r.scalar(r.argument("boxes")), r.scalar(r.argument("keys")), r.scalar(r.argument("buckets"))
	count, done, level := r.scalar(r.argument("count")), r.scalar(number(0)), fieldsOf[record.GridLevel](r.scalar(r.argument("level")))
	const minWeights, maxWeights = 0xff00<<32 | 0xffff, 256<<32 | 1 // in 16 bits: -256 and -1, 256 and 1
	const firstKey, secondKey = 0x0100_0504_8080_8080, 0x0908_0d0c_8080_8080
	weights := r.load(literal{minWeights, maxWeights, minWeights, maxWeights})
	keyBytes, four := r.load(literal{firstKey, secondKey, firstKey, secondKey}), r.load(repeated64(4))
	items, strides := r.spread64(r.argument("item")).add64(laneNumbers), r.load(repeated32(1)).zipLow32(r.spread32(level("Stride")))
	first, mask, scale := r.spread32(level("First")), r.spread32(level("Mask")), r.spread64(level("Scale"))
	r.loop(func() condition {
		units := func(box int) *vector { return scale.mul(boxes.at(box * boxBytes)).truncate() }
		even, odd := r.join(units(0), units(2)), r.join(units(1), units(3))
		even.mul16(weights).addPairs32(odd.mul16(weights)).shuffleBytes(keyBytes).or(items).store(keys.at(0).element(done))
		cells := even.firsts(odd).shiftRight32(record.CellShift).mul32(strides)
		cells.low().addPairs32(cells.high()).and(mask).add32(first).store(buckets.at(0).sized(4).element(done))
		items.set(items.add64(four))
		boxes.increase(number(4 * boxBytes))
		return done.increase(number(4)).is(isLess, count)
	})
	done.store(r.result())
}

var (
	laneNumbers = literal{0, 1, 2, 3}
	entryLanes  = laneOrder{0, 1, 4, 5, 2, 3, 6, 7} // of a block's entries, as evens32 and odds32 leave them
)

// rowLanes has 4 bytes for each number of entries left in a row: the bits of the lanes that hold them.
func rowLanes() table {
	var bytes []byte
	lanes := uint32(0)
	for count := range record.LongRow + 1 {
		bytes = binary.LittleEndian.AppendUint32(bytes, lanes)
		if count < record.ScanBlock {
			lanes |= 1 << entryLanes[count]
		}
	}
	return tableOf(bytes)
}

// scanner is the registers of the scan.
type scanner struct {
	*routine
	packer
	field, level                                 func(string) address
	rowLanes, starts, entries, left, hits, tests *scalar
	owner, probe, signs, zero                    *vector
}

func scan(r *routine) {
	field := fieldsOf[record.Scan](r.scalar(r.argument("s")))
	item, level := r.scalar(r.argument("first")), r.scalar(field("Levels"))
	s := scanner{
		routine: r, packer: r.packer(entryLanes), field: field, level: fieldsOf[record.GridLevel](level),
		rowLanes: r.scalar(rowLanes()), starts: r.scalar(field("Starts")), entries: r.scalar(field("Entries")),
		hits: r.scalar(number(0)), tests: r.scalar(number(0)),
		signs: r.load(repeated32(uint32(record.BoxSigns >> 32))), zero: r.load(repeated32(0)),
	}
	const firstHalves, secondHalves = 0x0504_0706_0100_0302, 0x0d0c_0f0e_0908_0b0a
	swapHalves := r.load(literal{firstHalves, secondHalves, firstHalves, secondHalves})
	ofItem := func(slice string, bytes int) address { return r.scalar(field(slice)).at(0).sized(bytes).element(item) }
	r.loop(func() condition {
		s.hits.store(field("Hits"))
		r.jumpIf(item.is(isAtLeast, r.argument("end")), "done")
		r.jumpIf(s.hits.is(isGreater, number(record.FullScan)), "done")
		const sliceLength = 8
		r.jumpIf(r.scalar(field("Ranks").plus(sliceLength)).is(isEqual, number(0)), "levelled")
		level.set(ofItem("Ranks", 1)).multiply(number(reflect.TypeFor[record.GridLevel]().Size())).increase(field("Levels"))
		r.label("levelled")

		item.store(field("Owners").element(s.hits))
		s.owner, s.probe = r.spread32(item), r.spread32(ofItem("Keys", 8).plus(4)).shuffleBytes(swapHalves)
		s.left = r.scalar(ofItem("Buckets", 4)).decrease(s.level("First")).decrease(s.level("Stride")).decrease(number(1))
		for range 3 {
			s.row()
		}
		item.increase(number(1))
		return condition{}
	})
	r.label("done")
	s.tests.store(field("Tests"))
	item.store(r.result())
}

// row tests the three cells from left on, and moves left to the row above.
func (s scanner) row() {
	at := s.addressOf(s.left.mask(s.level("Mask")).at(2))
	s.jumpIf(at.is(isGreater, s.level("Mask")), "done")
	last := s.starts.at(0).sized(4).element(at.increase(s.level("First")))
	count := s.scalar(last.plus(4))
	count.decrease(at.set(last.plus(-8)))
	s.jumpIf(count.is(isGreater, number(record.LongRow)), "done")
	s.tests.increase(count)
	s.left.increase(s.level("Stride"))
	block := s.addressOf(s.entries.at(0).element(at))
	s.loop(func() condition {
		front, back := s.load(block.at(0)), s.load(block.at(vectorBytes))
		items, boxes := front.evens32(back), front.odds32(back)
		hit := boxes.add32(s.probe).and(s.signs).equal32(s.zero).and(items.greater32(s.owner))
		s.pack(hit.laneBits32().mask(s.rowLanes.at(0).sized(4).element(count)), s.hits, column{items, s.field("Partners")})
		block.increase(number(8 * record.ScanBlock))
		return count.decrease(number(record.ScanBlock)).is(isGreater, number(0))
	})
}
