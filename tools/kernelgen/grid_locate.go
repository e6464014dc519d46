package main

import (
	"unsafe"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/jostle/jostle/internal/record"
)

// vectorOf loads a constant, given as four words.
func (g gridAssembler) vectorOf(name string, words ...uint64) reg.VecVirtual {
	data, v := g.StaticGlobal(name), g.YMM()
	g.DataAttributes(attr.RODATA | attr.NOPTR)
	for i, word := range words {
		g.AddDatum(8*i, operand.U64(word))
	}
	g.VMOVDQU(data, v)
	return v
}

// locate takes four boxes at a time. Each is four integers of a half vector: min x and y, max x and y.
func (g gridAssembler) locate() {
	g.begin("locateAssembly", "func(boxes, keys, buckets *byte, count, item int, level *byte) (done int)")
	boxes, keys, buckets := g.argument("boxes"), g.argument("keys"), g.argument("buckets")
	count, item, level, done := g.argument("count"), g.argument("item"), g.argument("level"), g.GP64()
	const minWeights, maxWeights = 0xff00<<32 | 0xffff, 256<<32 | 1 // in 16 bits: -256 and -1, 256 and 1
	const firstKey, secondKey = 0x0100_0504_8080_8080, 0x0908_0d0c_8080_8080
	weights := g.vectorOf("locateWeights", minWeights, maxWeights, minWeights, maxWeights)
	keyBytes := g.vectorOf("locateKeyBytes", firstKey, secondKey, firstKey, secondKey)
	items, four := g.vectorOf("locateItems", 0, 1, 2, 3), g.vectorOf("locateFour", 4, 4, 4, 4)
	strides, scale, first, mask := g.vectorOf("locateStrides", 1, 0, 1, 0), g.YMM(), g.YMM(), g.YMM()
	var layout record.GridLevel
	g.VPBROADCASTD(memberAt(level, unsafe.Offsetof(layout.Stride)), first)
	g.VPBLENDD(operand.U8(0b0010_0010), first, strides, strides)
	g.VMOVQ(item, first.AsX())
	g.VPBROADCASTQ(first.AsX(), first)
	g.VPADDQ(first, items, items)
	g.VPBROADCASTD(memberAt(level, unsafe.Offsetof(layout.First)), first)
	g.VPBROADCASTD(memberAt(level, unsafe.Offsetof(layout.Mask)), mask)
	g.VBROADCASTSD(memberAt(level, unsafe.Offsetof(layout.Scale)), scale)
	g.XORL(done.As32(), done.As32())

	g.Label("boxes")
	var units [4]reg.VecVirtual
	for i := range units {
		units[i] = g.YMM()
		g.VMULPD(memberAt(boxes, uintptr(i*boxBytes)), scale, units[i])
		g.VCVTTPD2DQY(units[i], units[i].AsX())
	}
	even, odd, packed, cells := units[0], units[1], units[2], units[3]
	g.VINSERTI128(operand.U8(1), units[2].AsX(), even, even)
	g.VINSERTI128(operand.U8(1), units[3].AsX(), odd, odd)
	g.VPMADDWD(weights, even, packed)
	g.VPMADDWD(weights, odd, cells)
	g.VPHADDD(cells, packed, packed)
	g.VPSHUFB(keyBytes, packed, packed)
	g.VPOR(items, packed, packed)
	g.VMOVDQU(packed, memberAt(keys, 0).Idx(done, 8))
	for _, v := range []reg.VecVirtual{even, odd} {
		g.VPSRAD(operand.U8(record.CellShift), v, v)
		g.VPMULLD(strides, v, v)
	}
	g.VPUNPCKLQDQ(odd, even, cells)
	g.VEXTRACTI128(operand.U8(1), cells, odd.AsX())
	g.VPHADDD(odd.AsX(), cells.AsX(), cells.AsX())
	g.VPAND(mask.AsX(), cells.AsX(), cells.AsX())
	g.VPADDD(first.AsX(), cells.AsX(), cells.AsX())
	g.VMOVDQU(cells.AsX(), memberAt(buckets, 0).Idx(done, 4))
	g.VPADDQ(four, items, items)
	g.ADDQ(operand.U32(4*boxBytes), boxes)
	g.ADDQ(operand.U8(4), done)
	g.CMPQ(done, count)
	g.JLT(operand.LabelRef("boxes"))
	g.finish(done)
}
