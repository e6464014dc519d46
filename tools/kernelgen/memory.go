package main

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/jostle/jostle/internal/record"
)

type region int

const (
	inConstant region = iota
	inParam           // a number in record.Env, the same for all lanes
	inColumn          // a slice in record.Env, at the loop's rows
	inBatch
	inLocal
	inNeighbor // a column of record.Fluid, at the couple
	inLink
	inSum
)

// place is somewhere that holds a whole value.
type place struct {
	region   region
	name     string
	offset   int // in record.Env, or the number of a local
	constant float64
	field    *batchField
	single   bool // it is read or written as a single value: see neighbors.go
	whole    bool // a sum of int32
}

// envField finds a field of the kernel's env by its dotted path.
func (p *program) envField(r region, path string) place {
	offset, _ := lookUp(p.env(), path)
	return place{region: r, name: path, offset: offset}
}

func lookUp(t reflect.Type, path string) (offset int, found reflect.Type) {
	for name := range strings.SplitSeq(path, ".") {
		field, ok := t.FieldByName(name)
		if !ok {
			panic(fmt.Sprintf("%v has no field %s", t, name))
		}
		for _, i := range field.Index {
			offset += int(t.Field(i).Offset)
			t = t.Field(i).Type
		}
	}
	return offset, t
}

// variable is a place that a kernel reads and writes.
type variable struct {
	p     *program
	place place
}

func (v variable) get() *value {
	out := v.p.newValue()
	v.place.single = v.p.single
	v.p.code = append(v.p.code, &instruction{op: opLoad, place: v.place, out: []*value{out}})
	return out
}

// set stores x and returns it.
func (v variable) set(x *value) *value {
	v.place.single = v.p.single
	v.p.code = append(v.p.code, &instruction{op: opStore, place: v.place, in: []*value{x}})
	return x
}

func (v variable) increase(by *value) *value { return v.set(v.get().add(by)) }

func (p *program) constant(c float64) *value {
	return variable{p, place{region: inConstant, constant: c}}.get()
}

func (p *program) param(path string) *value { return variable{p, p.envField(inParam, path)}.get() }

func (p *program) column(name string) variable { return variable{p, p.envField(inColumn, name)} }

// unset returns a local that must be set before it is read.
func (p *program) unset() variable {
	p.locals++
	return variable{p, place{region: inLocal, offset: p.locals - 1}}
}

func (p *program) local(initial *value) variable {
	v := p.unset()
	v.set(initial)
	return v
}

// batch is the working memory of record.Width constraints. It has the fields that its kernels name.
type batch struct {
	name   string
	fields []*batchField
	exact  bool // its coefficients are wide
}

type batchField struct {
	name   string
	narrow bool
}

// wide names a float64 field of the batch.
func (p *program) wide(name string) variable { return p.batchField(name, false) }

// narrow names a float32 field of the batch. Large scenes are bound by memory, and a row's numbers
// are all relative ones, which lose nothing far from the origin. Arithmetic on them is still float64.
func (p *program) narrow(name string) variable { return p.batchField(name, true) }

// coefficient names a field that is narrow unless the batch is exact.
func (p *program) coefficient(name string) variable { return p.batchField(name, !p.batch.exact) }

func (p *program) batchField(name string, narrow bool) variable {
	for _, f := range p.batch.fields {
		if f.name == name {
			if f.narrow != narrow {
				panic("field " + name + " has two widths")
			}
			return variable{p, place{region: inBatch, name: name, field: f}}
		}
	}
	p.batch.fields = append(p.batch.fields, &batchField{name, narrow})
	return p.batchField(name, narrow)
}

// layout returns the fields in memory order, wide first, and the size in bytes.
func (b *batch) layout() (order []*batchField, offsets map[*batchField]int, size int) {
	offsets = map[*batchField]int{}
	for _, narrow := range []bool{false, true} {
		for _, f := range b.fields {
			if f.narrow != narrow {
				continue
			}
			order, offsets[f] = append(order, f), size
			if size += 4 * record.Width; !narrow {
				size += 4 * record.Width
			}
		}
	}
	return order, offsets, size
}

// element is, for each lane, one element of a slice in record.Env.
type element struct {
	p     *program
	table string
	index string // the field of record.Lanes that picks it; "" for the loop's slot
	// computed, unless 0, numbers the opIndex that picks it instead.
	computed int
}

// leaf is a number within an element.
type leaf struct {
	name   string // "" if the element is itself a number
	offset int
	kind   reflect.Kind // Float64, Float32 or Int32
}

func (p *program) at(table, index string) element { return element{p: p, table: table, index: index} }

// pick returns the element at an index, which must be a whole number and in range even if the inputs are NaN.
func (p *program) pick(table string, index *value) element {
	p.indices++
	e := element{p: p, table: table, computed: p.indices}
	p.code = append(p.code, &instruction{op: opIndex, in: []*value{index}, from: e})
	return e
}

// in returns the element of another table that has the same index.
func (e element) in(table string) element {
	e.table = table
	return e
}

func (e element) recordType() reflect.Type {
	_, slice := lookUp(reflect.TypeFor[record.Env](), e.table)
	return slice.Elem()
}

func (e element) leaves(first, second string) []leaf {
	var pair []leaf
	for _, name := range []string{first, second} {
		offset, t := lookUp(e.recordType(), name)
		pair = append(pair, leaf{name, offset, t.Kind()})
	}
	if _, t := lookUp(e.recordType(), first); pair[1].offset != pair[0].offset+int(t.Size()) || pair[1].kind != t.Kind() {
		panic(first + " and " + second + " are not neighbours")
	}
	return pair
}

// pair reads two neighbouring fields.
func (e element) pair(first, second string) (*value, *value) {
	out := []*value{e.p.newValue(), e.p.newValue()}
	e.p.code = append(e.p.code, &instruction{op: opGather, from: e, cell: e.leaves(first, second), out: out})
	return out[0], out[1]
}

func (e element) setPair(first, second string, a, b *value) {
	e.p.code = append(e.p.code, &instruction{op: opScatter, from: e, cell: e.leaves(first, second), in: []*value{a, b}})
}

// vec reads the fields prefix+"X" and prefix+"Y".
func (e element) vec(prefix string) vec {
	x, y := e.pair(prefix+"X", prefix+"Y")
	return vec{x, y}
}

func (e element) setVec(prefix string, v vec) { e.setPair(prefix+"X", prefix+"Y", v.x, v.y) }

// get reads an element of a column.
func (e element) get() *value { return e.single(leaf{kind: reflect.Float64}) }

// field reads a float64 field. A pair costs no more.
func (e element) field(name string) *value {
	offset, t := lookUp(e.recordType(), name)
	if t.Kind() != reflect.Float64 {
		panic(name + " is not a float64")
	}
	return e.single(leaf{name, offset, t.Kind()})
}

func (e element) single(l leaf) *value {
	out := e.p.newValue()
	e.p.code = append(e.p.code, &instruction{op: opGather, from: e, cell: []leaf{l}, out: []*value{out}})
	return out
}

func (e element) set(x *value) *value {
	e.p.code = append(e.p.code, &instruction{op: opScatter, from: e, cell: []leaf{{kind: reflect.Float64}}, in: []*value{x}})
	return x
}
