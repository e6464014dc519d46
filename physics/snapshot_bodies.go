package physics

import (
	"encoding/binary"
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/tuning"
	"github.com/jostle/jostle/internal/wire"
	"github.com/jostle/jostle/solver"
)

// savedFlags are the body flags that a snapshot holds, by their present values: do not renumber them.
const savedFlags = fixedRotation | bullet | dropThrough | neverSleep | disabled | asleep | unmet | massGiven

const (
	bodyHeadSize  = 17
	bodyStateSize = 8 * 10
)

// usualColumns are saved for every body, and rareColumns only where they are not as usual.
func usualColumns(c *record.Columns) [10][]float64 {
	return [...][]float64{c.X, c.Y, c.Cos, c.Sin, c.VX, c.VY, c.Spin, c.InvMass, c.InvInertia, c.Still}
}

func (w *World) rareFields(row record.Row) [8]*float64 {
	c, b := &w.env.Columns, w.bodyAt(row)
	return [...]*float64{
		&b.center.X, &b.center.Y, &c.ForceX[row], &c.ForceY[row], &c.Torque[row],
		&c.LinearDrag[row], &c.AngularDrag[row], &c.GravityScale[row],
	}
}

func (w *World) hasRareFields(row record.Row) bool {
	c, b, bits := &w.env.Columns, w.bodyAt(row), math.Float64bits
	return bits(b.center.X)|bits(b.center.Y)|bits(c.ForceX[row])|bits(c.ForceY[row])|bits(c.Torque[row])|
		bits(c.LinearDrag[row])|bits(c.AngularDrag[row]) != 0 || c.GravityScale[row] != 1
}

func (w *World) saveBodies(out *wire.Writer) {
	handles := w.bodyHandles.Table()
	out.Section("BODY")
	out.Handles(handles)
	for _, index := range handles.Retired {
		out.U64(w.bodies[index].userData)
	}
	for index := range liveIndices[record.BodyIndex](handles) {
		b, head := &w.bodies[index], (*[bodyHeadSize]byte)(out.Next(bodyHeadSize))
		binary.LittleEndian.PutUint64(head[0:], b.userData)
		binary.LittleEndian.PutUint32(head[8:], uint32(b.firstShape))
		binary.LittleEndian.PutUint16(head[12:], uint16(b.flags&savedFlags))
		head[14], head[15], head[16] = uint8(b.kind), b.laps, uint8(num.OneIf(w.hasRareFields(w.table.Row(index))))
	}
	columns := usualColumns(&w.env.Columns)
	for index := range liveIndices[record.BodyIndex](handles) {
		row, state := w.table.Row(index), (*[bodyStateSize]byte)(out.Next(bodyStateSize))
		for i := range columns {
			binary.LittleEndian.PutUint64(state[8*i:], math.Float64bits(columns[i][row]))
		}
		if w.hasRareFields(row) {
			for _, field := range w.rareFields(row) {
				out.F64(*field)
			}
		}
		if mass := w.givenMass(index); mass.Mass != 0 {
			out.F64(mass.Mass, mass.Center.X, mass.Center.Y, mass.Inertia)
		}
	}
}

// liveIndices walks a table's live indices in order.
func liveIndices[I ~int32](t *record.HandleTable) func(func(I) bool) {
	return func(yield func(I) bool) {
		for index, generation := range t.Generations {
			if generation&1 == 1 && !yield(I(index)) {
				return
			}
		}
	}
}

func (s *staging) loadBodies(in wire.Reader, layout *wire.Reader, hasLayout bool) error {
	handles := s.bodyHandles.Table()
	if in.RetiringHandles(handles, tuning.MaxBodies); !in.Holds(handles.Alive, bodyHeadSize+bodyStateSize) {
		return in.Close()
	}
	s.bodies, s.knownBodies = buffer.Sized(s.bodies, len(handles.Generations)), markKnown(s.knownBodies, handles)
	clear(s.bodies)
	for _, index := range handles.Retired {
		s.bodies[index].userData = in.U64()
	}
	heads := in.Next(handles.Alive * bodyHeadSize)
	if !in.OK() {
		return in.Close()
	}
	s.loadBodyHeads(&in, heads)
	if s.loadRows(layout, hasLayout); !in.Require(layout.OK(), "its rows are wrong") {
		return in.Close()
	}

	c := &s.env.Columns
	for _, column := range [...][]float64{c.ForceX, c.ForceY, c.Torque, c.LinearDrag, c.AngularDrag, c.Refinement} {
		clear(column)
	}
	for row := 0; row < int(s.table.Awake()) && hasLayout; row++ {
		c.Refinement[row] = float64(layout.U8())
		layout.Require(c.Refinement[row] <= solver.MaxHeld, "an island has too many substeps")
	}
	columns := usualColumns(c)
	for index := range liveIndices[record.BodyIndex](handles) {
		row, state, size := s.table.Row(index), (*[bodyStateSize]byte)(in.Next(bodyStateSize)), 0.0
		for i := range columns {
			x := math.Float64frombits(binary.LittleEndian.Uint64(state[8*i:]))
			columns[i][row], size = x, size+math.Abs(x)
		}
		if c.GravityScale[row] = 1; heads[bodyHeadSize-1] != 0 {
			fields := s.rareFields(row)
			for _, field := range fields {
				*field = in.F64()
				size += math.Abs(*field)
			}
			in.Require(s.hasSoundRareFields(row), "a body's drag, gravity scale or centre is impossible")
		}
		if heads = heads[bodyHeadSize:]; s.bodies[index].flags&massGiven != 0 {
			var k check.Values
			mass := geom.Mass{Mass: in.F64(), Center: in.Vec(), Inertia: in.F64()}
			k.Mass(mass)
			in.Require(k.Err == nil && mass.Mass > 0, "a given mass is out of range")
			s.giveMass(index, mass)
		}
		in.Require(size <= tuning.MaxStateSize && s.isSound(row), "a body's state is impossible")
	}
	return in.Close()
}

func (s *staging) loadBodyHeads(in *wire.Reader, heads []byte) {
	lapBits := s.lapBits()
	for index := range liveIndices[record.BodyIndex](s.bodyHandles.Table()) {
		head := (*[bodyHeadSize]byte)(heads)
		heads = heads[bodyHeadSize:]
		b := &s.bodies[index]
		b.userData, b.firstShape = binary.LittleEndian.Uint64(head[0:]), shapeIndex(binary.LittleEndian.Uint32(head[8:]))
		b.flags, b.kind, b.laps = bodyFlags(binary.LittleEndian.Uint16(head[12:])), Kind(head[14]), head[15]
		maySleep := b.kind != Static && b.flags&(disabled|neverSleep) == 0 && !s.config.DisableSleep
		in.Require(b.flags&^savedFlags == 0 && b.kind <= Kinematic && b.laps&^lapBits == 0 && head[16] <= 1 &&
			(b.flags&(asleep|unmet) == 0 || b.flags&asleep != 0 && maySleep), "a body's kind or flags are impossible")
	}
}

// lapBits returns the bits of a body's laps that belong to periodic axes.
func (w *World) lapBits() uint8 {
	return uint8(3*num.OneIf(w.period.X != 0) | 12*num.OneIf(w.period.Y != 0))
}

func (b *body) belongsAwake() bool { return b.kind != Static && b.flags&(asleep|disabled) == 0 }

// isSound checks what the solver assumes of a row.
func (w *World) isSound(row record.Row) bool {
	c, b := &w.env.Columns, w.bodyAt(row)
	massive := c.InvMass[row] >= 1/(2*tuning.MaxMass) && c.InvMass[row] <= 2/tuning.MinMass && c.InvInertia[row] >= 0 && c.InvInertia[row] <= 2/tuning.MinInertia
	massless := c.InvMass[row] == 0 && c.InvInertia[row] == 0
	return check.IsUnit(V(c.Cos[row], c.Sin[row])) && (b.kind == Dynamic && massive || b.kind != Dynamic && massless) &&
		(b.flags&fixedRotation == 0 || c.InvInertia[row] == 0) && (!w.isMoving(row) || b.kind != Static && b.flags&asleep == 0)
}

func (w *World) hasSoundRareFields(row record.Row) bool {
	c, b := &w.env.Columns, w.bodyAt(row)
	var k check.Values
	k.NotNegative("linear drag", c.LinearDrag[row])
	k.NotNegative("angular drag", c.AngularDrag[row])
	k.Number("gravity scale", c.GravityScale[row])
	k.Vec("half of the centre", b.center.Scale(0.5)) // which leaves room for rounding
	return k.Err == nil && (b.kind == Dynamic || b.center == Vec{})
}

// saveLayout writes what decides the order of solving: the rows, and which manifolds are being reused.
func (w *World) saveLayout(out *wire.Writer) {
	out.Section("LAYT")
	out.U32(layoutVersion)
	awake := w.env.Body[:w.table.Awake()]
	out.Len(len(awake))
	for _, index := range awake {
		out.U32(uint32(index))
	}
	out.U64(uint64(w.order.debt))
	out.U64(uint64(w.order.baseline))
	sort := &w.order.sort
	out.F64(sort.OriginX, sort.OriginY, sort.Cell)
	out.U32(sort.Done)
	out.U32(sort.Pieces)
	for _, level := range w.env.Refinement[:len(awake)] {
		out.U8(uint8(level))
	}
	w.saveFaces(out)
	w.saveJointImpulses(out)
	w.saveTrends(out)
	w.saveUnsensed(out)
}

// loadRows puts the awake bodies in their saved order, or failing that in the order of their indices.
func (s *staging) loadRows(layout *wire.Reader, hasLayout bool) {
	handles := s.bodyHandles.Table()
	s.rows, s.marks = buffer.Sized(s.rows, handles.Alive)[:0], buffer.Sized(s.marks, len(s.bodies))
	clear(s.marks)
	s.order = rowOrder{debt: 2 * int64(handles.Alive) * sortCostPerRow}
	if hasLayout {
		for range layout.Count(4) {
			index := layout.Index(len(s.bodies))
			if !layout.OK() || !layout.Require(handles.Generations[index]&1 == 1 && s.bodies[index].belongsAwake() && !s.marks[index],
				"a row names a body that is not awake, or has a row already") {
				return
			}
			s.rows, s.marks[index] = append(s.rows, record.BodyIndex(index)), true
		}
		s.order = rowOrder{debt: int64(layout.U64()), baseline: int64(layout.U64())} // any values only time a sort
		sort := &s.order.sort
		layout.F64s(&sort.OriginX, &sort.OriginY, &sort.Cell)
		sort.Done, sort.Pieces = layout.U32(), layout.U32()
		underWay := sort.Pieces > 0 && sort.Pieces < maxPieces && sort.Done > 0 && sort.Done <= tuning.MaxBodies && sort.Cell > 0
		layout.Require(underWay || *sort == record.Sort{}, "the sort of the rows is impossible")
	}
	for index := range liveIndices[record.BodyIndex](handles) {
		if s.bodies[index].belongsAwake() && !s.marks[index] {
			layout.Require(!hasLayout, "an awake body has no row")
			s.rows = append(s.rows, index)
		}
	}
	awake := record.Row(len(s.rows))
	for index := range liveIndices[record.BodyIndex](handles) {
		if !s.bodies[index].belongsAwake() {
			s.rows = append(s.rows, index)
		}
	}
	s.table.Rebuild(s.rows, awake, len(s.bodies))
}
