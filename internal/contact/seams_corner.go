package contact

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/tuning"
)

// Hiding a manifold relies on a neighbour to hold the visitor, and in two cases none does. A corner that is pressed right into a
// seam, as where a floor meets a wall, is hidden by both pieces. And a piece that lies almost flat on the visitor may have its
// nearer corner at a seam, while the other is a real one that is about to strike. One point is then put in the manifold's place.

// hiddenManifold is a local manifold that lies on a seam of a piece. Its points and the visitor's pose are in the frame of the piece's body.
type hiddenManifold struct {
	table          *Table
	local          *record.LocalManifold
	piece, visitor *side
	isPieceB       bool
	own, other     geom.Convex
	visitorPose    geom.Pose
	size           tuning.Scale

	points      [2]geom.Vec // on the piece
	separations [2]float64
	near        int // the point that is nearer to the visitor
}

// replaceHidden leaves a local manifold with the one point that is still needed, and reports whether there is one.
func (t *Table) replaceHidden(local *record.LocalManifold, a, b, piece *side) bool {
	m, pose := t.asFound(local, a, b)
	h := hiddenManifold{table: t, local: local, piece: a, visitor: b, visitorPose: pose, size: t.store.PairScale(a.shape, b.shape)}
	if h.isPieceB = piece == b; h.isPieceB {
		h.piece, h.visitor, h.visitorPose = b, a, inverse(pose)
	}
	for i, p := range m.Points {
		if h.points[i], h.separations[i] = p.OnA, p.Separation; h.isPieceB {
			h.points[i] = pose.Unapply(p.OnB)
		}
	}
	h.near = num.OneIf(h.separations[1] < h.separations[0])
	h.own, h.other = t.store.Convex(&t.store.Shapes[h.piece.shape]), t.store.Convex(&t.store.Shapes[h.visitor.shape])
	return len(h.own.Points) > 1 && len(h.other.Points) > 1 && (h.meetOpenFace() || h.keepFarCorner())
}

// meetOpenFace holds the visitor's corner by a face of the piece that begins at the seam, and that no neighbour covers.
func (h *hiddenManifold) meetOpenFace() bool {
	own, seam, store := &h.own, h.points[h.near], h.table.store
	corner, n := 0, len(own.Points)
	for i, p := range own.Points {
		if p.Sub(seam).LenSq() < own.Points[corner].Sub(seam).LenSq() {
			corner = i
		}
	}
	for _, face := range [...]int{corner, (corner + n - 1) % n} {
		from, to, normal := own.Points[face], own.Points[(face+1)%n], own.Normals[face]
		tip, found := h.lowestCorner(from, to, normal)
		if !found || h.isInnerCorner(tip, normal) {
			continue
		}
		inward := from.Add(to).Scale(0.5).Sub(own.Points[corner])
		if _, isCovered := h.probe(own.Points[corner].AddScaled(inward, min(h.size.Margin()/inward.Len(), 1)).AddScaled(normal, own.Radius), normal); isCovered {
			continue
		}
		l := h.local
		l.PlaneOnB, l.NormalX, l.NormalY, l.Radius = int32(num.OneIf(h.isPieceB)), normal.X, normal.Y, h.other.Radius
		l.Offset = from.Sub(store.BodyAt(h.piece.row).Center).Dot(normal) + own.Radius + h.other.Radius
		h.keepOnly(tip.Sub(store.BodyAt(h.visitor.row).Center), h.near)
		return true
	}
	return false
}

// lowestCorner finds the visitor's lowest corner over a face, if the visitor is mostly in front of that. While the two touch, the
// corner may be some way past the face's end, where it is sunk in the neighbour.
func (h *hiddenManifold) lowestCorner(from, to, normal geom.Vec) (corner geom.Vec, found bool) {
	leeway, length := h.size.Margin(), to.Sub(from).Dot(normal.Perp())
	if h.separations[h.near] < h.size.Touch() {
		leeway = max(leeway, tuning.SeamDepthReach*min(h.visitor.reach, h.piece.reach))
	}
	lowest, lowestOfAll, highest := math.Inf(1), math.Inf(1), math.Inf(-1)
	for _, p := range h.other.Points {
		at := h.visitorPose.Apply(p).Sub(from)
		height, along := at.Dot(normal)-h.own.Radius, at.Dot(normal.Perp())
		if lowestOfAll, highest = min(lowestOfAll, height), max(highest, height); height < lowest && along > -leeway && along < length+leeway {
			corner, lowest = p, height
		}
	}
	// A corner that is much deeper than the shapes overlap has not come through this face.
	const slant = 4
	deepest := min(float64(slant*max(0, -h.separations[h.near]))+h.size.Margin(), tuning.SeamDepthReach*(highest+h.other.Radius))
	return corner, lowest < lowestOfAll+h.size.Margin() && h.other.Radius-lowest < deepest
}

// isInnerCorner reports whether a corner of the visitor is on a seam of its own, as a face with some normal meets it.
func (h *hiddenManifold) isInnerCorner(corner, normal geom.Vec) bool {
	frame, toward := h.table.store.Pose(h.visitor.row), h.visitorPose.Rotation.Unapply(normal.Neg())
	return h.table.mayHaveSeams(h.visitor) && h.table.isCovered(&seamProbe{
		point: frame.Apply(corner.AddScaled(toward, h.other.Radius)), normal: frame.Rotation.Apply(toward), length: 4 * h.size.Crack(),
		scale: h.size, visitor: h.piece.shape, visitorPose: inverse(h.visitorPose), frame: frame,
	}, h.visitor)
}

// keepFarCorner is for a side of the piece that is nearly parallel to the visitor's face.
func (h *hiddenManifold) keepFarCorner() bool {
	const steepest = 0.3 // the sine between them
	far, l := 1-h.near, h.local
	side := h.points[far].Sub(h.points[h.near])
	if l.Count < 2 || (l.PlaneOnB != 0) == h.isPieceB || h.separations[far]-h.separations[h.near] > steepest*side.Len() ||
		!measure.NearCorner(&h.own, h.points[far], h.size.Crack()) {
		return false
	}
	if touching, _ := h.probe(h.points[far], side.Unit()); touching > 0 {
		return false
	}
	h.keepOnly(pointsOf(l)[far], far)
	return true
}

// probe counts the neighbours at a point of the piece, and reports whether one lies over a face there.
func (h *hiddenManifold) probe(point, normal geom.Vec) (touching int, isCovered bool) {
	frame := h.table.store.Pose(h.piece.row)
	probe := seamProbe{
		point: frame.Apply(point), normal: frame.Rotation.Apply(normal), length: 4 * h.size.Crack(),
		scale: h.size, onFace: true, visitor: h.visitor.shape, visitorPose: h.visitorPose, frame: frame,
	}
	isCovered = h.table.isCovered(&probe, h.piece)
	return probe.touching, isCovered
}

// keepOnly gives the point the feature of one of the old ones, so that its impulse is carried from step to step.
func (h *hiddenManifold) keepOnly(point geom.Vec, old int) {
	l, feature := h.local, int32(featuresOf(h.local)[old])
	l.Point1X, l.Point1Y, l.Point2X, l.Point2Y, l.Count, l.Feature1, l.Feature2 = point.X, point.Y, point.X, point.Y, 1, feature, feature
}
