package main

import "encoding/binary"

// laneOrder lists a vector's 4 or 8 lanes, in the order in which they are to be packed.
type laneOrder []int

func (laneOrder) isInput() {}

// packer appends the chosen lanes of vectors to lists, without a branch. It looks up a permutation by the lanes' bits.
type packer struct {
	r        *routine
	order    laneOrder
	packings *scalar // the table
}

// column is a vector, and the start of the list that it is packed into.
type column struct {
	lanes *vector
	list  address
}

func (r *routine) packer(order laneOrder) packer {
	p := packer{r, order, &scalar{r}}
	r.emit(doPackings, p.packings, order)
	return p
}

// pack increases the lists' common length by the number of bits in chosen, which it uses up. It writes whole vectors,
// so the lists need that much room beyond their ends.
func (p packer) pack(chosen, length *scalar, columns ...column) {
	permutation := p.r.vector(whole, doPermutation, p.packings, chosen)
	for _, c := range columns {
		p.r.vector(whole, doPermute, c.lanes, permutation).store(c.list.element(length))
	}
	p.r.emit(doCount, chosen, p.packings, p.order)
	length.increase(chosen)
}

// permutations lists, for every choice of lanes, where each of a packed vector's equal parts comes from.
func (order laneOrder) permutations(parts int) (all []byte) {
	perLane := parts / len(order)
	for chosen := range 1 << len(order) {
		var sources []byte
		for _, lane := range order {
			for part := range perLane * (chosen >> lane & 1) {
				sources = append(sources, byte(lane*perLane+part))
			}
		}
		all = append(append(all, sources...), make([]byte, parts-len(sources))...)
	}
	return all
}

// tableOf pads bytes with zeros.
func tableOf(bytes []byte) (t table) {
	bytes = append(bytes, make([]byte, -len(bytes)&(halfBytes-1))...)
	for i := 0; i < len(bytes); i += 8 {
		t = append(t, binary.LittleEndian.Uint64(bytes[i:]))
	}
	return t
}
