package main

import (
	"slices"
	"strings"
)

// walk is what a kernel's loop runs over.
type walk int

const (
	overBatches walk = iota // constraints, a record.Lanes at a time
	overSlots               // a list of bodies
	overRows                // a range of rows
	overGroups              // a range of a fluid's particles, in whole groups
)

type opcode int

const (
	opLoad opcode = iota
	opStore
	opGather
	opScatter
	opRepeat
	opEndRepeat
	opNeighbors
	opAccumulate // adds its input to a sum
	opRetain     // keeps the neighbour in the list if its input holds in any lane
	opEndNeighbors
	opTruncate // to int32, toward zero
	opPack
	opUnpackX
	opUnpackY
	opIf // any lane holds
	opElse
	opEndIf
	opIndex // makes the input an index of elements
	opAdd
	opSub
	opMul
	opDiv
	opMin
	opMax
	opSqrt
	opFloor
	opLess
	opAnd
	opOr
	opAndNot // the second, and not the first
	opKeep   // the second where the first holds, else 0
	opSelect // the second where the first holds, else the third
)

// instruction is one operation on all lanes. Gathers and scatters move one field or two neighbours.
type instruction struct {
	op     opcode
	in     []*value
	out    []*value
	place  place  // of a load, store or repeat count
	cell   []leaf // of a gather or scatter
	from   element
	single bool // it works on two float32 in each lane
}

// program is a kernel in static single assignment form.
type program struct {
	name, role   string
	walk         walk
	batch        *batch
	code         []*instruction
	values       int
	locals       int
	indices      int
	loops, sifts bool    // over neighbours; and drops some
	sums         []place // of its loop over neighbours
	single       bool    // the instructions now being described are
}

// value is a number in each lane.
type value struct {
	p    *program
	id   int
	used bool
}

// mask is a truth value in each lane.
type mask struct{ v *value }

func (p *program) newValue() *value {
	p.values++
	return &value{p: p, id: p.values}
}

func (p *program) emit(op opcode, in ...*value) *value {
	out := p.newValue()
	p.code = append(p.code, &instruction{op: op, in: in, out: []*value{out}, single: p.single})
	return out
}

func (a *value) add(b *value) *value { return a.p.emit(opAdd, a, b) }
func (a *value) sub(b *value) *value { return a.p.emit(opSub, a, b) }
func (a *value) mul(b *value) *value { return a.p.emit(opMul, a, b) }
func (a *value) div(b *value) *value { return a.p.emit(opDiv, a, b) }
func (a *value) sqrt() *value        { return a.p.emit(opSqrt, a) }
func (a *value) floor() *value       { return a.p.emit(opFloor, a) }

// min and max give b on a tie or a NaN, as the processor does.
func (a *value) min(b *value) *value { return a.p.emit(opMin, a, b) }
func (a *value) max(b *value) *value { return a.p.emit(opMax, a, b) }

func (a *value) neg() *value              { return a.p.constant(0).sub(a) }
func (a *value) abs() *value              { return a.max(a.neg()) }
func (a *value) square() *value           { return a.mul(a) }
func (a *value) scale(by float64) *value  { return a.mul(a.p.constant(by)) }
func (a *value) plus(term float64) *value { return a.add(a.p.constant(term)) }
func (a *value) inverse() *value          { return a.p.constant(1).div(a) }
func (a *value) notNegative() *value      { return a.max(a.p.constant(0)) }

// clampAbs clamps a to -limit..limit.
func (a *value) clampAbs(limit *value) *value { return a.min(limit).max(limit.neg()) }

// inverseOrZero is the inverse of a positive value, and otherwise 0.
func (a *value) inverseOrZero() *value { return a.positive().keep(a.inverse()) }

// polynomial evaluates coefficients, lowest power first.
func (a *value) polynomial(coefficients ...float64) *value {
	sum := a.p.constant(coefficients[len(coefficients)-1])
	for _, c := range slices.Backward(coefficients[:len(coefficients)-1]) {
		sum = sum.mul(a).plus(c)
	}
	return sum
}

func (a *value) less(b *value) mask { return mask{a.p.emit(opLess, a, b)} }
func (a *value) positive() mask     { return a.p.constant(0).less(a) }
func (a *value) negative() mask     { return a.less(a.p.constant(0)) }

func (m mask) and(n mask) mask              { return mask{m.v.p.emit(opAnd, m.v, n.v)} }
func (m mask) or(n mask) mask               { return mask{m.v.p.emit(opOr, m.v, n.v)} }
func (m mask) unless(n mask) mask           { return mask{m.v.p.emit(opAndNot, n.v, m.v)} }
func (m mask) keep(a *value) *value         { return a.p.emit(opKeep, m.v, a) }
func (m mask) choose(yes, no *value) *value { return yes.p.emit(opSelect, m.v, yes, no) }

// repeat runs body as often as an integer field of record.Env says, at least once. Values cross
// from one round to the next, and out of the loop, only through locals.
func (p *program) repeat(count string, body func()) {
	p.code = append(p.code, &instruction{op: opRepeat, place: p.envField(inParam, count)})
	body()
	p.code = append(p.code, &instruction{op: opEndRepeat})
}

// either runs yes if m holds in any lane, and otherwise no, which may be nil. The portable kernels decide
// lane by lane, so where m does not hold yes must store the same bits as no. Values leave only through
// variables.
func (m mask) either(yes, no func()) {
	p := m.v.p
	p.code = append(p.code, &instruction{op: opIf, in: []*value{m.v}})
	yes()
	if no != nil {
		p.code = append(p.code, &instruction{op: opElse})
		no()
	}
	p.code = append(p.code, &instruction{op: opEndIf})
}

// update sets a variable in the lanes where m holds.
func (m mask) update(v variable, x *value) { v.set(m.choose(x, v.get())) }

// dropUnused removes work whose result nothing stores, so that shared descriptions cost a kernel
// only what it uses.
func (p *program) dropUnused() {
	var kept []*instruction
	for _, ins := range slices.Backward(p.code) {
		if len(ins.out) > 0 && !slices.ContainsFunc(ins.out, func(v *value) bool { return v.used }) {
			continue
		}
		for _, v := range ins.in {
			v.used = true
		}
		kept = append(kept, ins)
	}
	slices.Reverse(kept)
	p.code = kept
}

// vec is a vector in each lane.
type vec struct{ x, y *value }

func (a vec) add(b vec) vec      { return vec{a.x.add(b.x), a.y.add(b.y)} }
func (a vec) sub(b vec) vec      { return vec{a.x.sub(b.x), a.y.sub(b.y)} }
func (a vec) mul(s *value) vec   { return vec{a.x.mul(s), a.y.mul(s)} }
func (a vec) dot(b vec) *value   { return a.x.mul(b.x).add(a.y.mul(b.y)) }
func (a vec) cross(b vec) *value { return a.x.mul(b.y).sub(a.y.mul(b.x)) }

// rotated returns a turned by the rotation whose cosine and sine are r.
func (a vec) rotated(r vec) vec {
	return vec{a.x.mul(r.x).sub(a.y.mul(r.y)), a.x.mul(r.y).add(a.y.mul(r.x))}
}

// unrotated undoes rotated.
func (a vec) unrotated(r vec) vec { return vec{r.dot(a), r.cross(a)} }

func (m mask) chooseVec(yes, no vec) vec { return vec{m.choose(yes.x, no.x), m.choose(yes.y, no.y)} }

func lowerFirst(s string) string { return strings.ToLower(s[:1]) + s[1:] }
