package main

import (
	"math"
	"slices"
)

// allocator assigns a back end's vector registers, of type R, while the code is written. It evicts the value whose
// next use is furthest off (Belady's rule), and loads a value only when an instruction asks for it in a register.
type allocator[R any] struct {
	p         *program
	mover     mover[R]
	now       int
	uses      map[*value][]int
	homes     map[*value]place // where a value can be loaded from
	registers []vectorRegister[R]
	residents map[*value]R // in registers that reserve gave out
}

// mover is the back end's way between its registers and memory.
type mover[R any] interface {
	load(from place, to R)
	spill(from R) place // to a new local
}

type vectorRegister[R any] struct {
	name   R
	holds  *value
	pinned bool // needed by the instruction being written
}

const never = math.MaxInt

func newAllocator[R any](p *program, m mover[R], names []R) *allocator[R] {
	v := &allocator[R]{p: p, mover: m, uses: map[*value][]int{}, homes: map[*value]place{}, residents: map[*value]R{}}
	for _, name := range names {
		v.registers = append(v.registers, vectorRegister[R]{name: name})
	}
	for i, ins := range p.code {
		for _, in := range ins.in {
			v.uses[in] = append(v.uses[in], i)
		}
	}
	return v
}

// begin moves on to the instruction at index now.
func (v *allocator[R]) begin(now int) {
	v.now = now
	for i := range v.registers {
		r := &v.registers[i]
		r.pinned = r.holds != nil && v.nextUse(r.holds, now) == now
	}
}

func (v *allocator[R]) nextUse(x *value, from int) int {
	uses := v.uses[x]
	if i, _ := slices.BinarySearch(uses, from); i < len(uses) {
		return uses[i]
	}
	return never
}

func (v *allocator[R]) find(x *value) *vectorRegister[R] {
	for i := range v.registers {
		if v.registers[i].holds == x {
			return &v.registers[i]
		}
	}
	return nil
}

func (v *allocator[R]) inRegister(x *value) bool {
	_, resident := v.residents[x]
	return resident || v.find(x) != nil
}

// reserve takes a register out of the allocator's hands for good.
func (v *allocator[R]) reserve() R {
	last := v.registers[len(v.registers)-1]
	v.registers = v.registers[:len(v.registers)-1]
	return last.name
}

// leaveAt notes that x is what p holds now, without loading it.
func (v *allocator[R]) leaveAt(x *value, p place) { v.homes[x] = p }

// take frees a register and pins it.
func (v *allocator[R]) take() *vectorRegister[R] {
	var best *vectorRegister[R]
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

func (v *allocator[R]) evict(r *vectorRegister[R]) {
	if _, saved := v.homes[r.holds]; !saved && v.nextUse(r.holds, v.now) != never {
		v.homes[r.holds] = v.mover.spill(r.name)
	}
	r.holds = nil
}

func (v *allocator[R]) temporary() R { return v.take().name }

// register returns a register that holds x.
func (v *allocator[R]) register(x *value) R {
	if name, ok := v.residents[x]; ok {
		return name
	}
	r := v.find(x)
	if r == nil {
		r = v.take()
		r.holds = x
		v.mover.load(v.homes[x], r.name)
	}
	return r.name
}

// result returns the register for a new value: if it can, that of an input which is used up.
func (v *allocator[R]) result(x *value) R {
	for _, in := range v.p.code[v.now].in {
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
func (v *allocator[R]) vacate(p place) {
	for _, ins := range v.p.code[:v.now] {
		for _, x := range ins.out {
			if home, ok := v.homes[x]; ok && home == p && v.nextUse(x, v.now+1) != never {
				v.register(x)
				delete(v.homes, x)
			}
		}
	}
}

// flush empties the registers, so that both ways into a loop's head agree.
func (v *allocator[R]) flush() {
	for i := range v.registers {
		v.evict(&v.registers[i])
	}
}
