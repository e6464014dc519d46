package main

import "math"

// vector is a register of a routine. Its methods return new ones, and their input is a vector, a literal or an address.
// Unless they say otherwise they treat each half alone, and as two float64. A name with a number is for integers of that size.
type vector struct {
	r     *routine
	shape shape
}

// shape is how much of a vector is worth computing. That of a result is the greatest among its inputs.
type shape int

const (
	twin  shape = iota // both halves are equal
	whole              // they may differ
	half               // only the lower counts
)

// literal is a constant vector.
type literal [4]uint64

func (*vector) isInput() {}
func (literal) isInput() {}

func repeated64(x uint64) literal { return literal{x, x, x, x} }
func repeated32(x uint32) literal { return repeated64(uint64(x)<<32 | uint64(x)) }
func repeated(x float64) literal  { return repeated64(math.Float64bits(x)) }

const (
	doLoad action = firstVectorAction + iota
	doStoreVector
	doStoreFirst
	doSpread64
	doSpread32
	doJoin
	doLow
	doHigh
	doWiden
	doNarrow
	doTruncate
	doLaneBits64
	doLaneBits32
	doAll
	doPackings
	doPermutation
	doPermute
	doCount

	doAdd
	doSub
	doMul
	doDiv
	doMin
	doMax
	doSqrt
	doLess
	doAtMost
	doEqual
	doAnd
	doOr
	doXor
	doUnless
	doChoose
	doAdd64
	doSub64
	doGreater64
	doAdd32
	doSub32
	doMul32
	doMul16
	doEqual32
	doGreater32
	doMin32
	doMax32
	doShiftRight32
	doAddPairs32
	doFirsts
	doSeconds
	doSwap
	doZipLow32
	doZipHigh32
	doEvens32
	doOdds32
	doShuffleBytes
)

func shapeOf(inputs ...input) (s shape) {
	for _, in := range inputs {
		switch in := in.(type) {
		case *vector:
			s = max(s, in.shape)
		case address:
			s = max(s, whole)
		case literal:
			if [2]uint64(in[:2]) != [2]uint64(in[2:]) {
				s = max(s, whole)
			}
		}
	}
	return s
}

func (r *routine) vector(s shape, do action, in ...input) *vector {
	out := &vector{r, s}
	r.emit(do, out, in...)
	return out
}

// load returns a copy of a vector, a literal or 32 bytes of memory. A variable is one whose halves may come to differ.
func (r *routine) load(from input) *vector     { return r.vector(shapeOf(from), doLoad, from) }
func (r *routine) loadHalf(from input) *vector { return r.vector(half, doLoad, from) }
func (r *routine) variable(from input) *vector { return r.vector(whole, doLoad, from) }

// spread64 and spread32 repeat a scalar, or what lies at an address, in every lane.
func (r *routine) spread64(from input) *vector { return r.vector(twin, doSpread64, from) }
func (r *routine) spread32(from input) *vector { return r.vector(twin, doSpread32, from) }

// join puts two halves together. Like low and high it may give a view, which changes when its input is set.
func (r *routine) join(low *vector, high input) *vector { return r.vector(whole, doJoin, low, high) }
func (v *vector) low() *vector                          { return v.r.vector(half, doLow, v) }
func (v *vector) high() *vector                         { return v.r.vector(half, doHigh, v) }

// set makes the last step, whose result is x, write to v instead.
func (v *vector) set(x *vector) {
	last := &v.r.steps[len(v.r.steps)-1]
	if last.out != input(x) || last.do < doAdd || x.shape != v.shape {
		panic(v.r.name + " sets a vector to something other than new arithmetic of its shape")
	}
	last.out = v
}

func (v *vector) store(to address)      { v.r.emit(doStoreVector, to, v) }
func (v *vector) storeFirst(to address) { v.r.emit(doStoreFirst, to, v) }

// widen turns a half of four float32 into a vector. narrow is its inverse, and truncate is like that to int32.
func (v *vector) widen() *vector    { return v.r.vector(whole, doWiden, v) }
func (v *vector) narrow() *vector   { return v.r.vector(half, doNarrow, v) }
func (v *vector) truncate() *vector { return v.r.vector(half, doTruncate, v) }

func (v *vector) apply(do action, others ...input) *vector {
	in := append([]input{v}, others...)
	return v.r.vector(shapeOf(in...), do, in...)
}

func (v *vector) add(x input) *vector { return v.apply(doAdd, x) }
func (v *vector) sub(x input) *vector { return v.apply(doSub, x) }
func (v *vector) mul(x input) *vector { return v.apply(doMul, x) }
func (v *vector) div(x input) *vector { return v.apply(doDiv, x) }
func (v *vector) sqrt() *vector       { return v.apply(doSqrt) }
func (v *vector) abs() *vector        { return v.and(repeated64(math.MaxInt64)) }

// min and max give x on a tie or a NaN.
func (v *vector) min(x input) *vector { return v.apply(doMin, x) }
func (v *vector) max(x input) *vector { return v.apply(doMax, x) }

// A comparison gives a mask: all ones in the lanes where it holds.
func (v *vector) less(x input) *vector      { return v.apply(doLess, x) }
func (v *vector) atMost(x input) *vector    { return v.apply(doAtMost, x) }
func (v *vector) equal(x input) *vector     { return v.apply(doEqual, x) }
func (v *vector) greater64(x input) *vector { return v.apply(doGreater64, x) }
func (v *vector) greater32(x input) *vector { return v.apply(doGreater32, x) }
func (v *vector) equal32(x input) *vector   { return v.apply(doEqual32, x) }

func (v *vector) and(x input) *vector      { return v.apply(doAnd, x) }
func (v *vector) or(x input) *vector       { return v.apply(doOr, x) }
func (v *vector) xor(x input) *vector      { return v.apply(doXor, x) }
func (v *vector) unless(x *vector) *vector { return x.apply(doUnless, v) }

// choose gives yes where the sign bit of v is set.
func (v *vector) choose(yes input, no *vector) *vector { return v.apply(doChoose, no, yes) }

func (v *vector) add64(x input) *vector { return v.apply(doAdd64, x) }
func (v *vector) sub64(x input) *vector { return v.apply(doSub64, x) }
func (v *vector) add32(x input) *vector { return v.apply(doAdd32, x) }
func (v *vector) sub32(x input) *vector { return v.apply(doSub32, x) }
func (v *vector) mul32(x input) *vector { return v.apply(doMul32, x) }
func (v *vector) mul16(x input) *vector { return v.apply(doMul16, x) }

// min32 and max32 are unsigned, and shiftRight32 is signed.
func (v *vector) min32(x input) *vector            { return v.apply(doMin32, x) }
func (v *vector) max32(x input) *vector            { return v.apply(doMax32, x) }
func (v *vector) shiftRight32(bits number) *vector { return v.apply(doShiftRight32, bits) }

// These rearrange the lanes of each half, as their comments show.
func (v *vector) firsts(x input) *vector     { return v.apply(doFirsts, x) }     // v0 x0
func (v *vector) seconds(x input) *vector    { return v.apply(doSeconds, x) }    // v1 x1
func (v *vector) swap() *vector              { return v.apply(doSwap) }          // v1 v0
func (v *vector) zipLow32(x input) *vector   { return v.apply(doZipLow32, x) }   // v0 x0 v1 x1
func (v *vector) zipHigh32(x input) *vector  { return v.apply(doZipHigh32, x) }  // v2 x2 v3 x3
func (v *vector) evens32(x input) *vector    { return v.apply(doEvens32, x) }    // v0 v2 x0 x2
func (v *vector) odds32(x input) *vector     { return v.apply(doOdds32, x) }     // v1 v3 x1 x3
func (v *vector) addPairs32(x input) *vector { return v.apply(doAddPairs32, x) } // v0+v1 v2+v3 x0+x1 x2+x3

// shuffleBytes takes each byte from the place in its half that x gives, or is 0 where that is 0x80.
func (v *vector) shuffleBytes(x input) *vector { return v.apply(doShuffleBytes, x) }

func (v *vector) summary(do action) *scalar {
	out := &scalar{v.r}
	v.r.emit(do, out, v)
	return out
}

// laneBits64 and laneBits32 give a bit for each lane of a mask. all gives 1 if its four lanes hold, and otherwise 0.
func (v *vector) laneBits64() *scalar { return v.summary(doLaneBits64) }
func (v *vector) laneBits32() *scalar { return v.summary(doLaneBits32) }
func (v *vector) all() *scalar        { return v.summary(doAll) }

// components is a vector of the plane in each lane.
type components struct{ x, y *vector }

func (a components) sub(b components) components { return components{a.x.sub(b.x), a.y.sub(b.y)} }
func (a components) dot(b components) *vector    { return a.x.mul(b.x).add(a.y.mul(b.y)) }
func (a components) cross(b components) *vector  { return a.x.mul(b.y).sub(a.y.mul(b.x)) }

func (r *routine) spreadVec(from address) components {
	return components{r.spread64(from), r.spread64(from.plus(8))}
}

// loadHalves reads 16 bytes from each of two places.
func (r *routine) loadHalves(low, high address) *vector { return r.join(r.loadHalf(low), high) }
