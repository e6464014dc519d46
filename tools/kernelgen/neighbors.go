package main

import (
	"reflect"

	"github.com/jostle/jostle/internal/record"
)

// A kernel over groups works on a record.Fluid, and may loop once over the neighbours that a group's lanes share.

// env returns the type of the struct that the kernel is given.
func (p *program) env() reflect.Type {
	if p.walk == overGroups {
		return reflect.TypeFor[record.Fluid]()
	}
	return reflect.TypeFor[record.Env]()
}

// sumOverNeighbors runs terms for each neighbour, in order, and returns the sums of the values that it gives. Other values
// enter the loop only through locals.
func (p *program) sumOverNeighbors(count int, terms func() []*value) (sums []*value) {
	p.loops, p.sums = true, count
	p.code = append(p.code, &instruction{op: opNeighbors})
	for i, term := range terms() {
		p.code = append(p.code, &instruction{op: opAccumulate, in: []*value{term}, place: place{region: inSum, offset: i}})
	}
	p.code = append(p.code, &instruction{op: opEndNeighbors})
	for i := range count {
		sums = append(sums, variable{p, place{region: inSum, offset: i}}.get())
	}
	return sums
}

// neighbor reads the neighbour's entry of a column, which is the same in every lane.
func (p *program) neighbor(column string) *value {
	return variable{p, p.envField(inNeighbor, column)}.get()
}

// link names a field of the record.Link to the neighbour.
func (p *program) link(name string) variable {
	offset, _ := lookUp(reflect.TypeFor[record.Link](), name)
	return variable{p, place{region: inLink, name: name, offset: offset}}
}

// siftNeighbors drops from the lists, and from their counts, the neighbours for which a test fails in every lane.
// It must be all that the kernel does.
func (p *program) siftNeighbors(test func() mask) {
	p.sifts = true
	p.sumOverNeighbors(0, func() []*value {
		holds := test()
		p.code = append(p.code, &instruction{op: opRetain, in: []*value{holds.v}})
		return nil
	})
}
