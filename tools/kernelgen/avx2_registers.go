package main

import (
	"math"
	"slices"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// allocator assigns the 16 vector registers while the code is written, since avo does not spill.
// It evicts the value whose next use is furthest off (Belady's rule), and loads a value only when
// an instruction cannot read it from memory.
type allocator struct {
	a         *assembler
	now       int
	uses      map[*value][]int
	homes     map[*value]place // where a value can be loaded from
	registers []vectorRegister
}

type vectorRegister struct {
	name   reg.VecPhysical
	holds  *value
	pinned bool // needed by the instruction being written
}

const never = math.MaxInt

func newAllocator(a *assembler) *allocator {
	v := &allocator{a: a, uses: map[*value][]int{}, homes: map[*value]place{}}
	for _, name := range []reg.VecPhysical{
		reg.Y0, reg.Y1, reg.Y2, reg.Y3, reg.Y4, reg.Y5, reg.Y6, reg.Y7,
		reg.Y8, reg.Y9, reg.Y10, reg.Y11, reg.Y12, reg.Y13, reg.Y14, reg.Y15,
	} {
		v.registers = append(v.registers, vectorRegister{name: name})
	}
	for i, ins := range a.p.code {
		for _, in := range ins.in {
			v.uses[in] = append(v.uses[in], i)
		}
	}
	return v
}

// begin moves on to the instruction at index now.
func (v *allocator) begin(now int) {
	v.now = now
	for i := range v.registers {
		r := &v.registers[i]
		r.pinned = r.holds != nil && v.nextUse(r.holds, now) == now
	}
}

func (v *allocator) nextUse(x *value, from int) int {
	uses := v.uses[x]
	if i, _ := slices.BinarySearch(uses, from); i < len(uses) {
		return uses[i]
	}
	return never
}

func (v *allocator) find(x *value) *vectorRegister {
	for i := range v.registers {
		if v.registers[i].holds == x {
			return &v.registers[i]
		}
	}
	return nil
}

func (v *allocator) inRegister(x *value) bool { return v.find(x) != nil }

// leaveAt notes that x is what p holds now, without loading it.
func (v *allocator) leaveAt(x *value, p place) { v.homes[x] = p }

// take frees a register and pins it.
func (v *allocator) take() *vectorRegister {
	var best *vectorRegister
	for i := range v.registers {
		r := &v.registers[i]
		if !r.pinned && (best == nil || v.nextUse(r.holds, v.now) > v.nextUse(best.holds, v.now)) {
			best = r
		}
	}
	v.evict(best)
	best.pinned = true
	return best
}

func (v *allocator) evict(r *vectorRegister) {
	if _, saved := v.homes[r.holds]; !saved && v.nextUse(r.holds, v.now) != never {
		v.homes[r.holds] = v.a.spill(r.name)
	}
	r.holds = nil
}

func (v *allocator) temporary() reg.VecPhysical { return v.take().name }

// register returns a register that holds x.
func (v *allocator) register(x *value) reg.VecPhysical {
	r := v.find(x)
	if r == nil {
		r = v.take()
		r.holds = x
		v.a.load(v.homes[x], r.name)
	}
	return r.name
}

// anywhere returns x in a register or in memory.
func (v *allocator) anywhere(x *value) operand.Op {
	if home := v.homes[x]; !v.inRegister(x) && home.isOperand() {
		return v.a.address(home)
	}
	return v.register(x)
}

// result returns the register for a new value: if it can, that of an input which is used up.
func (v *allocator) result(x *value) reg.VecPhysical {
	for _, in := range v.a.p.code[v.now].in {
		if r := v.find(in); r != nil && v.nextUse(in, v.now+1) == never {
			r.holds = x
			return r.name
		}
	}
	r := v.take()
	r.holds = x
	return r.name
}

// vacate rescues the values that are still needed from a place about to be overwritten.
func (v *allocator) vacate(p place) {
	for _, ins := range v.a.p.code[:v.now] {
		for _, x := range ins.out {
			if home, ok := v.homes[x]; ok && home == p && v.nextUse(x, v.now+1) != never {
				v.register(x)
				delete(v.homes, x)
			}
		}
	}
}

// flush empties the registers, so that both ways into a loop's head agree.
func (v *allocator) flush() {
	for i := range v.registers {
		v.evict(&v.registers[i])
	}
}
