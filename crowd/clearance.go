package crowd

import "math"

// A passage that is little wider than an agent has few nodes far enough from both its walls, or none. So a link is
// measured between its nodes' stand-ins, each a short way off, toward the middle of the passage. An agent can walk
// every link that has its clearance, and the links find nearly every passage that it fits through.

// shift is how far a stand-in may be from its node. Every line has a chain of linked nodes within 0.71 cells of it.
func (f *floor) shift() float64 { return min(0.75*f.cell, f.clearanceUnit*(maxShift/clearanceUnit)) }

// standIn returns where a point gets to if it moves straight away from the nearest wall, by at most shift, for as long as
// that wall stays the nearest. It also returns the point's own distance from the wall.
func (f *floor) standIn(p Vec, walls []wall) (at Vec, clearance float64) {
	least, nearest := math.Inf(1), 0
	for k := range walls {
		if d := walls[k].distanceSq(p); d < least {
			least, nearest = d, k
		}
	}
	if clearance = math.Sqrt(least); !(clearance > 0 && clearance < f.wallRange()) {
		return p, clearance
	}
	away, shift := p.Sub(walls[nearest].nearest(p)).Unit(), f.shift()
	for k := range walls {
		isClear := func(shift float64) bool {
			gap := clearance + shift - float64(clearanceSlack*f.clearanceUnit)
			return walls[k].distanceSq(p.AddScaled(away, shift)) >= gap*gap
		}
		if isClear(shift) {
			continue
		}
		const halvings = 7
		good := 0.0
		for range halvings {
			if middle := float64((good + shift) / 2); isClear(middle) {
				good = middle
			} else {
				shift = middle
			}
		}
		shift = good
	}
	return p.AddScaled(away, shift), clearance
}

// standing is a node's place and its stand-in.
type standing struct {
	at, standIn Vec
	clearance   float64
}

func (f *floor) standingAt(i, j int) (s standing) {
	s.at = f.position(i, j)
	s.standIn, s.clearance = f.standIn(s.at, f.wallsAt(i, j))
	return s
}

// measure gives the walkable nodes of a part of one tile their clearances.
func (f *floor) measure(part span) {
	var known [tileSide + 1][tileSide + 1]struct {
		standing
		isSet bool
	}
	recall := func(i, j int) standing {
		s := &known[j-part.low][i-part.left]
		if !s.isSet {
			s.standing, s.isSet = f.standingAt(i, j), true
		}
		return s.standing
	}
	for i, j := range part.nodes {
		if n, walls := &f.nodes[f.index(i, j)], f.wallsAt(i, j); n.clearance > 0 && len(walls) > 0 {
			*n = f.measureNode(recall(i, j), recall(i+1, j), recall(i, j+1), walls)
		}
	}
}

// measureNode returns a node's clearances from the walls near it.
func (f *floor) measureNode(here, east, north standing, walls []wall) node {
	links := [...]float64{math.Inf(1), math.Inf(1)}
	radius := here.clearance + f.cell + float64(2*f.shift())
	for k := range walls {
		w := &walls[k]
		if w.distanceSq(here.at) > radius*radius {
			continue
		}
		for n, to := range [...]*standing{&east, &north} {
			if links[n] = min(links[n], w.gapSq(segment{here.standIn, to.standIn})); w.crosses(segment{here.at, to.at}) {
				links[n] = 0
			}
		}
	}
	units := func(gap float64) uint8 { return uint8(clampInt(gap/f.clearanceUnit+clearanceSlack, maxClearance)) }
	play := float64(linkPlay * f.clearanceUnit)
	return node{units(here.clearance), units(math.Sqrt(links[0]) - play), units(math.Sqrt(links[1]) - play)}
}

const (
	// clearanceSlack keeps a distance that is meant to be a whole number of clearance units from being rounded down.
	clearanceSlack = 1e-4
	// linkPlay, in clearance units, shuts a gap that is exactly as wide as an agent, in which it would wedge.
	linkPlay = 0.25
)
