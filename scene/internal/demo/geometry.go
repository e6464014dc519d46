package demo

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

// points pairs up x, y, x, y and so on.
func points(coordinates ...float64) []physics.Vec {
	all := make([]physics.Vec, len(coordinates)/2)
	for i := range all {
		all[i] = physics.V(coordinates[2*i], coordinates[2*i+1])
	}
	return all
}

// mirrored returns the points with x multiplied by side, which is 1 or -1.
func mirrored(side float64, original []physics.Vec) []physics.Vec {
	all := make([]physics.Vec, len(original))
	for i, p := range original {
		all[i] = physics.V(float64(side*p.X), p.Y)
	}
	return all
}

// arc returns the ends of the given number of equal chords, from one angle to another.
func arc(center physics.Vec, radius, from, to float64, chords int) []physics.Vec {
	all := make([]physics.Vec, chords+1)
	for i := range all {
		angle := from + float64((to-from)*float64(i)/float64(chords))
		all[i] = center.Add(geom.Rotation(angle).Apply(physics.V(radius, 0)))
	}
	return all
}

// rail returns a line through the points, with round joins and the given half thickness.
func rail(radius float64, through ...physics.Vec) physics.Pieces {
	pieces := make(physics.Pieces, len(through)-1)
	for i := range pieces {
		pieces[i] = physics.Capsule(through[i], through[i+1], radius)
	}
	return pieces
}

func staticAt(x, y float64) physics.BodyDef {
	return physics.BodyDef{Kind: physics.Static, Position: physics.V(x, y)}
}

func viewOf(left, bottom, right, top float64) geom.AABB {
	return geom.AABB{Min: physics.V(left, bottom), Max: physics.V(right, top)}
}
