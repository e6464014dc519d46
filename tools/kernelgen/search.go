package main

import (
	"reflect"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// searcher writes the kernels that search lists of points. Their loops depend on the data, which a
// program cannot describe, so they are given as instructions and their portable twins are written by hand.
type searcher struct{ *build.Context }

func emitSearches(*library) ([]byte, error) {
	s := searcher{build.NewContext()}
	s.ConstraintExpr("amd64,!purego")
	s.rank()
	s.looks()
	s.prefetch()
	return assemble(s.Context)
}

// prefetch asks for the cache lines at four evenly spaced addresses, which need not be valid.
func (s searcher) prefetch() {
	s.Function("prefetch")
	s.Attributes(attr.NOSPLIT)
	s.SignatureExpr("func(first *byte, stride int)")
	next, stride := s.Load(s.Param("first"), s.GP64()), s.Load(s.Param("stride"), s.GP64())
	for range 2 {
		s.PREFETCHT0(at(next))
		s.PREFETCHT0(at(next).Idx(stride, 1))
		s.LEAQ(at(next).Idx(stride, 2), next)
	}
	s.RET()
}

// fieldsOf returns the addresses, by name, of the fields of the T that a register points to.
func fieldsOf[T any](base reg.Register) func(name string) operand.Mem {
	return func(name string) operand.Mem {
		field, ok := reflect.TypeFor[T]().FieldByName(name)
		if !ok {
			panic("no field " + name)
		}
		return operand.Mem{Base: base, Disp: int(field.Offset)}
	}
}

// repeated returns a register with a number in each of its eight 32-bit lanes.
func (s searcher) repeated(x uint32) reg.VecVirtual {
	scalar, lanes := s.GP32(), s.YMM()
	s.MOVL(operand.U32(x), scalar)
	s.VMOVD(scalar, lanes.AsX())
	s.VPBROADCASTD(lanes.AsX(), lanes)
	return lanes
}

func (s searcher) addressOf(m operand.Mem) reg.GPVirtual {
	address := s.GP64()
	s.LEAQ(m, address)
	return address
}

func at(base reg.Register) operand.Mem { return operand.Mem{Base: base} }
