package main

import (
	"slices"
	"strconv"
)

// neonRegister is a general or a vector register. A temporary has no number until its function is complete.
type neonRegister struct {
	isVector bool
	number   int
	pair     *halves // if it must be one of two with consecutive numbers
}

const (
	unnumbered    = -1
	neonRegisters = 32 // of each kind

	// R18 belongs to the system on macOS and Windows. R27 is the assembler's scratch, R28 the goroutine, R29 the
	// frame pointer, R30 the return address, and 31 means the stack pointer.
	platformRegister, firstReserved, stackPointer = 18, 27, 31
)

func newGeneral() *neonRegister { return &neonRegister{number: unnumbered} }
func newVector() *neonRegister  { return &neonRegister{isVector: true, number: unnumbered} }

func (r *neonRegister) String() string {
	switch {
	case r.isVector:
		return "F" + strconv.Itoa(r.number)
	case r.number == stackPointer:
		return "RSP"
	}
	return "R" + strconv.Itoa(r.number)
}

func (r *neonRegister) mentions() []*neonRegister { return []*neonRegister{r} }

// halves is 256 bits in two registers. If the two halves are known to be equal, one register is both.
type halves [2]*neonRegister

func newHalves() halves               { return halves{newVector(), newVector()} }
func twice(r *neonRegister) halves    { return halves{r, r} }
func (h halves) areOneRegister() bool { return h[0] == h[1] }

// each visits the distinct halves of a result. The upper comes first, since the lower may replace an input to both.
func (h halves) each(visit func(half int)) {
	if !h.areOneRegister() {
		visit(1)
	}
	visit(0)
}

// lifetime is the lines from a register's first mention to its last, or to the end of a loop that it was alive before.
type lifetime struct{ first, last int }

func lifetimes(lines []neonLine) (inOrder []*neonRegister, lives map[*neonRegister]*lifetime) {
	lives, labels := map[*neonRegister]*lifetime{}, map[string]int{}
	for now, line := range lines {
		for _, r := range line.registers {
			if lives[r] == nil {
				inOrder, lives[r] = append(inOrder, r), &lifetime{first: now}
			}
			lives[r].last = now
		}
		if line.label != "" {
			labels[line.label] = now
		}
		if head, backward := labels[line.target]; backward {
			for _, life := range lives {
				if life.first < head && head < life.last {
					life.last = now
				}
			}
		}
	}
	return inOrder, lives
}

// numberTemporaries is a linear scan over the registers that the function does not name itself. It never spills.
func numberTemporaries(lines []neonLine) {
	inOrder, lives := lifetimes(lines)
	var general, vector [neonRegisters]int // the line from which each is free: one may be read and replaced at once
	freeFrom := func(r *neonRegister) []int {
		return map[bool][]int{false: general[:firstReserved], true: vector[:]}[r.isVector]
	}
	general[platformRegister] = never
	for _, r := range inOrder {
		if r.number != unnumbered && r.number < len(freeFrom(r)) {
			freeFrom(r)[r.number] = never
		}
	}
	for _, r := range inOrder {
		if r.number != unnumbered {
			continue
		}
		together, free, now := []*neonRegister{r}, freeFrom(r), lives[r].first
		if r.pair != nil {
			together = r.pair[:]
		}
		number := 0
		for slices.Max(free[number:][:len(together)]) > now {
			if number++; number+len(together) > len(free) {
				panic("out of registers")
			}
		}
		for i, r := range together {
			r.number, free[number+i] = number+i, max(lives[r].last, lives[r].first+1)
		}
	}
}
