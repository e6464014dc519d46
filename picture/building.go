package picture

import (
	"image"
	"math"
	"slices"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/geom"
)

const (
	tread      = 0.3 // In metres.
	leastTread = 4   // In pixels.
)

// paintStairs draws each flight where people walk it, and more faintly where it meets its two floors.
func (p *painter) paintStairs(people *crowd.Crowd, metre float64) {
	flights := people.Stairs()
	first := len(people.Floors()) - len(flights)
	for i, s := range flights {
		if s.Bottom[1].Sub(s.Bottom[0]).Dot(s.Top[1].Sub(s.Top[0])) < 0 {
			s.Top[0], s.Top[1] = s.Top[1], s.Top[0]
		}
		run := s.Top[0].Sub(s.Bottom[0]).Len()
		treads := min(max(1, math.Floor(run/max(tread*metre, leastTread/p.scale))), maxSide)
		if s.Kind == crowd.Ramp {
			treads = 1
		}
		for k, floor := range [...]crowd.Floor{crowd.Floor(first + i), s.Lower, s.Upper} {
			for n := 0.0; n <= treads; n++ {
				end := func(side int) geom.Vec {
					return p.pixel(people.PointOn(floor, s.Bottom[side].AddScaled(s.Top[side].Sub(s.Bottom[side]), n/treads)))
				}
				p.line(end(0), end(1), 1, sceneryInk, [...]uint8{255, 128, 128}[k])
			}
		}
	}
}

// paintFloorNames writes each name below its floor, unless another name is in the way.
func (p *painter) paintFloorNames(people *crowd.Crowd) {
	var taken []image.Rectangle
	for i, floor := range people.Floors() {
		if floor.Name == "" {
			continue
		}
		var corners []geom.Vec
		for _, polygon := range people.AreaOn(crowd.Floor(i), floor.Area) {
			for _, corner := range polygon.Outline {
				corners = append(corners, p.pixel(corner))
			}
		}
		box := boxOf(corners)
		if !box.Overlaps(p.area()) {
			continue
		}
		at := image.Pt(int(max(box.Min.X, 0)), int(min(box.Max.Y, maxSide))+2)
		if room := p.caption.measure(p.image, floor.Name).Add(at); !slices.ContainsFunc(taken, room.Overlaps) {
			taken = append(taken, room)
			p.caption.paintAt(p.image, at, floor.Name, platformInk)
		}
	}
}
