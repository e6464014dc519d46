package narrowphase

import (
	"math"

	"github.com/jostle/jostle/geom"
)

// fewVertices is the size of core up to which trying every vertex beats walking from the last one.
const fewVertices = 8

// bestFace returns the face of c's core that other's core is highest above, and that height.
// Pose places other in c's frame.
//
// A core is never higher above a face than a point inside it is. So one pass with such a point
// usually rules out all faces but one, and only that one is measured.
func bestFace(c, other *geom.Convex, pose geom.Pose) (face int, height float64) {
	points, normals := c.Points, c.Normals[:len(c.Points)]
	inside := pose.Apply(other.Points[0].Add(other.Points[len(other.Points)/2]).Scale(0.5))
	first, second := normals[0].Dot(inside.Sub(points[0])), -math.MaxFloat64
	for i := 1; i < len(points); i++ {
		bound := normals[i].Dot(inside.Sub(points[i]))
		if bound > first {
			face, first, second = i, bound, first
		} else if bound > second {
			second = bound
		}
	}
	normal := normals[face]
	_, low := lowest(other.Points, pose.Rotation.Unapply(normal))
	height = low + normal.Dot(pose.Position.Sub(points[face]))
	if height >= second {
		return face, height
	}
	if len(points) > fewVertices && len(other.Points) > fewVertices {
		return walkFaces(c, other, pose)
	}

	measured := face
	for i, normal := range normals {
		if i == measured || normal.Dot(inside.Sub(points[i])) <= height {
			continue
		}
		_, low := lowest(other.Points, pose.Rotation.Unapply(normal))
		if h := low + normal.Dot(pose.Position.Sub(points[i])); h > height {
			face, height = i, h
		}
	}
	return face, height
}

// walkFaces is bestFace in linear time, by rotating calipers: as the faces go round c, the lowest
// vertex goes once round other.
func walkFaces(c, other *geom.Convex, pose geom.Pose) (face int, height float64) {
	height = math.Inf(-1)
	vertex, _ := lowest(other.Points, pose.Rotation.Unapply(c.Normals[0]))
	for i, normal := range c.Normals {
		up := pose.Rotation.Unapply(normal)
		for steps := len(other.Points); steps > 0 && up.Cross(other.Normals[vertex]) > 0; steps-- {
			vertex = after(vertex, len(other.Points))
		}
		if h := up.Dot(other.Points[vertex]) + normal.Dot(pose.Position.Sub(c.Points[i])); h > height {
			face, height = i, h
		}
	}
	return face, height
}

// lowest returns the index of the vector that has the least dot product with up, and that product.
func lowest(vectors []geom.Vec, up geom.Vec) (index int, low float64) {
	low = math.MaxFloat64
	for i, v := range vectors {
		if h := v.Dot(up); h < low {
			index, low = i, h
		}
	}
	return index, low
}
