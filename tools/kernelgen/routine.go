package main

import (
	"reflect"
	"strconv"

	"github.com/mmcloughlin/avo/gotypes"
)

// routine is a search: a function whose loops depend on its data, and which works on integers and packs its results.
// A program can say none of that. A routine is written for a machine that both processors can play cheaply, with
// general registers and vectors of two 128-bit halves. Its registers are never spilled.
type routine struct {
	name, signature string
	arguments       *gotypes.Signature
	steps           []step
	loops           int
}

// step is one operation of a routine.
type step struct {
	do    action
	out   input // a *scalar or a *vector, or the address of a store
	in    []input
	label string
	test  comparison // of a jump
}

type action int

// The actions on scalars and on the order of steps. Those on vectors are in routine_vector.go.
const (
	doLabel action = iota
	doJump
	doPrefetch
	doSet
	doStore
	doAddressOf
	doIncrease
	doDecrease
	doMask
	doMerge
	doMultiply
	doShiftLeft
	doShiftRight
	firstVectorAction
)

// input is what a step can read: a *scalar, a number, an address, a *vector, a literal or a table.
type input interface{ isInput() }

// scalar is 64 bits in a general register. Its methods change it, and return it. With a 4-byte address for their
// input they work in 32 bits, and clear the rest.
type scalar struct{ r *routine }

type number int

// table is constant data, which as an input is its own address. Its length is even.
type table []uint64

// address is base + index × scale + offset, or else an argument.
type address struct {
	base, index   *scalar
	scale, offset int
	argument      string
	bytes         int // of a scalar that lies there
}

func (*scalar) isInput() {}
func (number) isInput()  {}
func (table) isInput()   {}
func (address) isInput() {}

// newRoutine takes a signature whose arguments have 8 bytes each. Package kernel declares their real types.
func newRoutine(name, signature string, describe func(*routine)) *routine {
	arguments, err := gotypes.ParseSignature(signature)
	if err != nil {
		panic(err)
	}
	r := &routine{name: name, signature: signature, arguments: arguments}
	describe(r)
	return r
}

func (r *routine) emit(do action, out input, in ...input) {
	r.steps = append(r.steps, step{do: do, out: out, in: in})
}

func (r *routine) argument(name string) address {
	return addressOfArgument(r.arguments.Params().Lookup(name))
}
func (r *routine) result() address { return addressOfArgument(r.arguments.Results().At(0)) }

func addressOfArgument(c gotypes.Component) address {
	found, err := c.Resolve()
	if err != nil {
		panic(err)
	}
	return address{argument: found.Addr.Symbol.Name, offset: found.Addr.Disp, bytes: 8}
}

// scalar returns a new register with a copy of a scalar, a number, a table's address or what lies at an address.
func (r *routine) scalar(from input) *scalar { return (&scalar{r}).set(from) }

func (r *routine) addressOf(a address) *scalar {
	pointer := &scalar{r}
	r.emit(doAddressOf, pointer, a)
	return pointer
}

// prefetch asks for the cache line at an address, which need not be valid.
func (r *routine) prefetch(line *scalar) { r.emit(doPrefetch, nil, line) }

func (s *scalar) change(do action, by input) *scalar {
	s.r.emit(do, s, by)
	return s
}

func (s *scalar) set(x input) *scalar            { return s.change(doSet, x) }
func (s *scalar) increase(by input) *scalar      { return s.change(doIncrease, by) }
func (s *scalar) decrease(by input) *scalar      { return s.change(doDecrease, by) }
func (s *scalar) mask(keep input) *scalar        { return s.change(doMask, keep) }
func (s *scalar) merge(bits input) *scalar       { return s.change(doMerge, bits) }
func (s *scalar) multiply(by number) *scalar     { return s.change(doMultiply, by) }
func (s *scalar) shiftLeft(bits number) *scalar  { return s.change(doShiftLeft, bits) }
func (s *scalar) shiftRight(bits number) *scalar { return s.change(doShiftRight, bits) }
func (s *scalar) store(to address)               { s.r.emit(doStore, to, s) }

// at returns the address of 8 bytes some way past a pointer.
func (s *scalar) at(offset int) address { return address{base: s, offset: offset, bytes: 8} }

func (a address) plus(offset int) address {
	a.offset += offset
	return a
}

func (a address) sized(bytes int) address {
	a.bytes = bytes
	return a
}

// element takes the address for the first of a list.
func (a address) element(index *scalar) address { return a.indexed(index, a.bytes) }

func (a address) indexed(index *scalar, scale int) address {
	a.index, a.scale = index, scale
	return a
}

// fieldsOf returns the addresses, by dotted path, of the fields of the T that a register points to. A field that is
// more than a number is known by the first in it, which for a slice is its pointer.
func fieldsOf[T any](base *scalar) func(path string) address {
	return func(path string) address {
		offset, t := lookUp(reflect.TypeFor[T](), path)
		return base.at(offset).sized(t.Align())
	}
}

// condition compares signed numbers, or unsigned ones with a 4-byte address. The zero value always holds.
type condition struct {
	test comparison
	in   []input
}

type comparison int

const (
	always comparison = iota
	isEqual
	isUnequal
	isLess
	isAtMost
	isGreater
	isAtLeast
)

func (s *scalar) is(test comparison, other input) condition {
	return condition{test, []input{s, other}}
}

func (r *routine) label(name string) { r.steps = append(r.steps, step{do: doLabel, label: name}) }

func (r *routine) jumpIf(c condition, label string) {
	r.steps = append(r.steps, step{do: doJump, in: c.in, test: c.test, label: label})
}

// loop runs body, and again for as long as the condition that it returns holds. A register that passes from one round
// to the next, or out of the loop, must be set before it.
func (r *routine) loop(body func() condition) {
	r.loops++
	head := "loop" + strconv.Itoa(r.loops)
	r.label(head)
	r.jumpIf(body(), head)
}

// isWord reports whether an input makes its step work in 32 bits.
func isWord(in input) bool {
	a, ok := in.(address)
	return ok && a.bytes == 4
}

// testsDifference reports whether a jump compares with 0 what the step before it decreased, so that it can use the flags.
func (s step) testsDifference(previous step) bool {
	return s.do == doJump && s.test != always && s.in[1] == input(number(0)) &&
		previous.do == doDecrease && previous.out == s.in[0] && !isWord(previous.in[0])
}
