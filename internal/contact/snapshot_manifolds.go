package contact

import (
	"cmp"
	"encoding/binary"
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/tuning"
	"github.com/jostle/jostle/internal/wire"
	"github.com/jostle/jostle/narrowphase"
)

// The last byte of a local manifold's head.
const (
	pointCountBits = 3
	swappedBit     = 4
	reusableBit    = 8 // its pose follows
)

// SaveManifolds writes the features of the local manifolds, in the order of Save. A
// reusable manifold is a function of the pose at which it was computed, so that pose stands for its geometry.
func (t *Table) SaveManifolds(out *wire.Writer) {
	now := &t.now
	for _, spans := range now.spans {
		for i := spans[manifolds].first; i < spans[manifolds].end; i++ {
			if !now.manifoldHasState(i) {
				continue
			}
			local := &now.locals[i]
			reusable := t.isReusable(local, now.keys[manifolds][i].bits)
			if saveManifoldHead(out, featuresOf(local), uint8(local.Count), local.Swapped, reusable); reusable {
				pose := (*[manifoldPoseSize]byte)(out.Next(manifoldPoseSize))
				binary.LittleEndian.PutUint64(pose[0:], math.Float64bits(local.X))
				binary.LittleEndian.PutUint64(pose[8:], math.Float64bits(local.Y))
				binary.LittleEndian.PutUint64(pose[16:], math.Float64bits(local.Cos))
				binary.LittleEndian.PutUint64(pose[24:], math.Float64bits(local.Sin))
			}
		}
	}
}

// SaveParkedManifolds writes the features of the sleepers' contacts.
func (t *Table) SaveParkedManifolds(out *wire.Writer) {
	for at := range t.parked.all {
		p := &t.parked.records[at]
		saveManifoldHead(out, p.features, p.Points, p.swapped, false)
	}
}

// LoadManifolds reads what SaveManifolds wrote. It need not compare a pose with the bodies' true one, since a step
// reuses a manifold only if the two are close.
func (t *Table) LoadManifolds(in *wire.Reader) {
	for i, key := range t.now.keys[manifolds] {
		local := &t.now.locals[i]
		features, count, swapped, reusable := t.loadManifoldHead(in, key.bits)
		if *local = manifoldWith(features, count, swapped); reusable {
			pose := (*[manifoldPoseSize]byte)(in.Next(manifoldPoseSize))
			number := func(at int) float64 { return math.Float64frombits(binary.LittleEndian.Uint64(pose[at:])) }
			local.X, local.Y, local.Cos, local.Sin, local.Reusable, local.Restored = number(0), number(8), number(16), number(24), true, true
			in.Require(math.Abs(local.X)+math.Abs(local.Y) <= 4*tuning.MaxStateSize && math.Abs(geom.V(local.Cos, local.Sin).LenSq()-1) < 1e-5, "a manifold's pose is impossible")
		}
	}
}

// LoadParkedManifolds reads what SaveParkedManifolds wrote.
func (t *Table) LoadParkedManifolds(in *wire.Reader) {
	for at := range t.parked.all {
		p := &t.parked.records[at]
		var reusable bool
		p.features, p.Points, p.swapped, reusable = t.loadManifoldHead(in, p.bits)
		in.Require(!reusable, "a sleeping manifold has a pose")
	}
}

func saveManifoldHead(out *wire.Writer, features [2]narrowphase.Feature, count uint8, swapped, reusable bool) {
	head := (*[manifoldHeadSize]byte)(out.Next(manifoldHeadSize))
	binary.LittleEndian.PutUint32(head[0:], uint32(features[0])*uint32(num.OneIf(count > 0)))
	binary.LittleEndian.PutUint32(head[4:], uint32(features[1])*uint32(num.OneIf(count > 1)))
	head[8] = count | uint8(swappedBit*num.OneIf(swapped)|reusableBit*num.OneIf(reusable))
}

// loadManifoldHead reads and checks what saveManifoldHead wrote, for a key that has been checked.
func (t *Table) loadManifoldHead(in *wire.Reader, key keyBits) (features [2]narrowphase.Feature, count uint8, swapped, reusable bool) {
	head := (*[manifoldHeadSize]byte)(in.Next(manifoldHeadSize))
	features[0], features[1] = narrowphase.Feature(binary.LittleEndian.Uint32(head[0:])), narrowphase.Feature(binary.LittleEndian.Uint32(head[4:]))
	count, swapped, reusable = head[8]&pointCountBits, head[8]&swappedBit != 0, head[8]&reusableBit != 0
	if swapped {
		key = key.reversed()
	}
	// A removed shape may have had any number of corners.
	a, b := uint32(cmp.Or(t.store.Shapes[key.shapeA()].Outline.Count, tuning.MaxCorners)), uint32(cmp.Or(t.store.Shapes[key.shapeB()].Outline.Count, tuning.MaxCorners))
	highA, highB := uint32(max(features[0], features[1]))>>16, uint32(max(uint16(features[0]), uint16(features[1])))
	fits := highA < a && highB < b && (min(a, b) > 1 || !reusable)
	if !fits || count > 2 || head[8] >= 2*reusableBit {
		in.Fail("a manifold is impossible")
	}
	return features, count, swapped, reusable
}
