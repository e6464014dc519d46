package main

import (
	"strings"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

// draw returns the world as text, with two letters to a tile.
func (g *game) draw() string {
	var text strings.Builder
	for y := g.cave.Bounds.Max.Y - 0.5; y > 0; y-- {
		for x := 0.25; x < g.cave.Bounds.Max.X; x += 0.5 {
			text.WriteByte(g.letterAt(physics.V(x, y)))
		}
		text.WriteByte('\n')
	}
	return text.String()
}

func (g *game) letterAt(point physics.Vec) byte {
	const ranks = " ~#%=HBo@" // Of those in one place, the last is shown.
	letter := byte(' ')
	if g.world.ShapeImmersion(physics.Circle(0.1), point, 0).Share > 0 {
		letter = '~'
	}
	reach := physics.V(0.2, 0.4)
	for shape := range g.world.Overlapping(geom.AABB{Min: point.Sub(reach), Max: point.Add(reach)}, physics.Filter{}) {
		info, _ := g.world.ShapeInfo(shape)
		if l := g.letterOf(info); strings.IndexByte(ranks, l) > strings.IndexByte(ranks, letter) {
			letter = l
		}
	}
	return letter
}

func (g *game) letterOf(shape physics.ShapeInfo) byte {
	switch thing, isThing := g.things[shape.Body]; {
	case shape.Body == g.hero.Body:
		return '@'
	case thing.Class == "coin":
		return 'o'
	case thing.Class == "ladder":
		return 'H'
	case isThing:
		return 'B'
	case shape.OneWay != physics.Vec{}:
		return '='
	case shape.Body == g.soil.Body:
		return '%'
	}
	return '#'
}
