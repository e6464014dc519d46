package crowd

// escape leads an agent that has been pushed into a gap about as wide as itself, where no route goes, back to its field.
// It searches breadth first along the walls, over links that lack a little clearance. It returns zero if it finds no way.
func (f *floor) escape(flow *field, p Vec) Vec {
	const (
		squeeze = 2   // clearance units that a link may lack
		open    = 30  // clearance units to spare, from which on ground is open and is not searched
		side    = 128 // nodes, of the window around p
		aimAt   = 2   // links along the way
	)
	type step struct {
		index, aim int32
		depth      uint8
	}
	left, low := f.cellOf(p)
	var seen [side * side / 64]uint64
	var room [1024]step
	queue, least := room[:0], max(1, int(flow.minClearance)-squeeze)
	visit := func(s step, link uint8) {
		i, j := f.placeOf(int(s.index))
		x, y, clearance := i-left+side/2, j-low+side/2, int(f.nodes[s.index].clearance)
		if int(link) < least || clearance == 0 || clearance > int(flow.minClearance)+open && flow.costs[s.index] == unreached ||
			min(x, y) < 0 || max(x, y) >= side || len(queue) == cap(queue) {
			return
		}
		if word, bit := &seen[(y*side+x)/64], uint64(1)<<(x%64); *word&bit == 0 {
			*word |= bit
			queue = queue[:len(queue)+1]
			queue[len(queue)-1] = s
		}
	}
	for i, j := range (span{left, left + 1, low, low + 1}).nodes {
		if index := f.index(i, j); f.sees(p, 0, index, f.position(i, j)) {
			visit(step{int32(index), int32(index), 0}, maxClearance)
		}
	}
	for len(queue) > 0 {
		s, index := queue[0], int(queue[0].index)
		queue = queue[1:]
		if flow.costs[index] != unreached {
			return f.standingAt(f.placeOf(int(s.aim))).standIn.Sub(p)
		}
		follow := func(to int, link uint8) {
			if s.depth < aimAt {
				visit(step{int32(to), int32(to), s.depth + 1}, link)
			} else {
				visit(step{int32(to), s.aim, s.depth}, link)
			}
		}
		west, south := f.west(index), f.south(index)
		follow(f.east(index), f.nodes[index].east)
		follow(west, f.nodes[west].east)
		follow(f.north(index), f.nodes[index].north)
		follow(south, f.nodes[south].north)
	}
	return Vec{}
}
