package contact

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/narrowphase"
)

// poseOf returns B's pose in A's frame, about their centres of mass, when a local manifold was computed.
func poseOf(local *record.LocalManifold) geom.Pose {
	return geom.Pose{Position: geom.V(local.X, local.Y), Rotation: geom.Rot{Cos: local.Cos, Sin: local.Sin}}
}

func pointsOf(local *record.LocalManifold) [2]geom.Vec {
	return [2]geom.Vec{geom.V(local.Point1X, local.Point1Y), geom.V(local.Point2X, local.Point2Y)}
}

func featuresOf(local *record.LocalManifold) [2]narrowphase.Feature {
	return [2]narrowphase.Feature{narrowphase.Feature(local.Feature1), narrowphase.Feature(local.Feature2)}
}

// manifoldWith returns a local manifold with no geometry, only enough to carry impulses over.
func manifoldWith(features [2]narrowphase.Feature, count uint8, swapped bool) record.LocalManifold {
	return record.LocalManifold{Feature1: int32(features[0]), Feature2: int32(features[1]), Count: int32(count), Swapped: swapped}
}

// asManifold returns a local manifold as it was when computed, in the frame of A's body. centerA is A's centre of mass
// in that frame.
func asManifold(local *record.LocalManifold, centerA geom.Vec) narrowphase.Manifold {
	relative, up := poseOf(local), geom.V(local.NormalX, local.NormalY)
	m := narrowphase.Manifold{Normal: up, Count: int(local.Count), FaceOfB: local.PlaneOnB != 0}
	if m.FaceOfB {
		m.Normal = relative.Rotation.Apply(up).Neg()
	}
	for i, point := range pointsOf(local) {
		p := &m.Points[i]
		if m.FaceOfB {
			p.Separation = relative.Position.Sub(point).Dot(m.Normal) - local.Offset
			p.OnA = point.AddScaled(m.Normal, local.Radius).Add(centerA)
			p.OnB = p.OnA.AddScaled(m.Normal, p.Separation)
		} else {
			point = relative.Apply(point)
			p.Separation = point.Dot(up) - local.Offset
			p.OnB = point.AddScaled(up, -local.Radius).Add(centerA)
			p.OnA = p.OnB.AddScaled(up, -p.Separation)
		}
	}
	return m
}
