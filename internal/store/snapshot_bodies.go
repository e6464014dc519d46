package store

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
	"github.com/jostle/jostle/soa"
	"github.com/jostle/jostle/solver"
)

// savedFlags are the body flags that a snapshot holds, by their present values: do not renumber them.
const savedFlags = FixedRotation | Bullet | DropThrough | NeverSleep | Disabled | Asleep | StartedAsleep | massGiven | FixedX | FixedY

const (
	bodyHeadSize  = 17
	bodyStateSize = 8 * 10
)

// usualColumns are saved for every body, and rareColumns only where they are not as usual.
func usualColumns(c *record.Columns) [10][]float64 {
	return [...][]float64{c.X, c.Y, c.Cos, c.Sin, c.VX, c.VY, c.Spin, c.InvMass, c.InvInertia, c.Still}
}

func (st *Store) rareFields(row record.Row) [8]*float64 {
	c, b := &st.Env.Columns, st.BodyAt(row)
	return [...]*float64{
		&b.Center.X, &b.Center.Y, &c.ForceX[row], &c.ForceY[row], &c.Torque[row],
		&c.LinearDrag[row], &c.AngularDrag[row], &c.GravityScale[row],
	}
}

func (st *Store) hasRareFields(row record.Row) bool {
	c, b, bits := &st.Env.Columns, st.BodyAt(row), math.Float64bits
	return bits(b.Center.X)|bits(b.Center.Y)|bits(c.ForceX[row])|bits(c.ForceY[row])|bits(c.Torque[row])|
		bits(c.LinearDrag[row])|bits(c.AngularDrag[row]) != 0 || c.GravityScale[row] != 1
}

// SaveBodies writes the section of bodies, in the order of their indices.
func (st *Store) SaveBodies(out *wire.Writer) {
	handles := st.BodyHandles.Table()
	out.Section("BODY")
	out.Handles(handles)
	for _, index := range handles.Retired {
		out.U64(st.Bodies[index].UserData)
	}
	for index := range soa.Live[record.BodyIndex](&st.BodyHandles) {
		b, head := &st.Bodies[index], (*[bodyHeadSize]byte)(out.Next(bodyHeadSize))
		binary.LittleEndian.PutUint64(head[0:], b.UserData)
		binary.LittleEndian.PutUint32(head[8:], uint32(b.FirstShape))
		binary.LittleEndian.PutUint16(head[12:], uint16(b.Flags&savedFlags))
		head[14], head[15], head[16] = uint8(b.Kind), b.Laps, uint8(num.OneIf(st.hasRareFields(st.Row(index))))
	}
	columns := usualColumns(&st.Env.Columns)
	for index := range soa.Live[record.BodyIndex](&st.BodyHandles) {
		row, state := st.Row(index), (*[bodyStateSize]byte)(out.Next(bodyStateSize))
		for i := range columns {
			binary.LittleEndian.PutUint64(state[8*i:], math.Float64bits(columns[i][row]))
		}
		if st.hasRareFields(row) {
			for _, field := range st.rareFields(row) {
				out.F64(*field)
			}
		}
		if mass := st.GivenMass(index); mass.Mass != 0 {
			out.F64(mass.Mass, mass.Center.X, mass.Center.Y, mass.Inertia)
		}
	}
}

// LoadBodies reads and checks what SaveBodies wrote. If hasLayout, it takes the order of the rows from layout, where
// SaveRows wrote it.
func (st *Store) LoadBodies(in wire.Reader, layout *wire.Reader, hasLayout bool) error {
	handles := st.BodyHandles.Table()
	if in.RetiringHandles(handles, tuning.MaxBodies); !in.Holds(handles.Alive, bodyHeadSize+bodyStateSize) {
		return in.Close()
	}
	st.Bodies, st.knownBodies = buffer.Sized(st.Bodies, len(handles.Generations)), markKnown(st.knownBodies, handles)
	clear(st.Bodies)
	for _, index := range handles.Retired {
		st.Bodies[index].UserData = in.U64()
	}
	heads := in.Next(handles.Alive * bodyHeadSize)
	if !in.OK() {
		return in.Close()
	}
	st.loadBodyHeads(&in, heads)
	if st.loadRows(layout, hasLayout); !in.Require(layout.OK(), "its rows are wrong") {
		return in.Close()
	}

	c := &st.Env.Columns
	for _, column := range [...][]float64{c.ForceX, c.ForceY, c.Torque, c.LinearDrag, c.AngularDrag, c.Refinement} {
		clear(column)
	}
	for row := 0; row < int(st.Rows.Awake()) && hasLayout; row++ {
		c.Refinement[row] = float64(layout.U8())
		layout.Require(c.Refinement[row] <= solver.MaxCountdown, "an island has too many substeps")
	}
	columns := usualColumns(c)
	for index := range soa.Live[record.BodyIndex](&st.BodyHandles) {
		row, state, size := st.Row(index), (*[bodyStateSize]byte)(in.Next(bodyStateSize)), 0.0
		for i := range columns {
			x := math.Float64frombits(binary.LittleEndian.Uint64(state[8*i:]))
			columns[i][row], size = x, size+math.Abs(x)
		}
		if c.GravityScale[row] = 1; heads[bodyHeadSize-1] != 0 {
			fields := st.rareFields(row)
			for _, field := range fields {
				*field = in.F64()
				size += math.Abs(*field)
			}
			in.Require(st.hasSoundRareFields(row), "a body's drag, gravity scale or centre is impossible")
		}
		if heads = heads[bodyHeadSize:]; st.Bodies[index].Flags&massGiven != 0 {
			var k check.Values
			mass := geom.Mass{Mass: in.F64(), Center: in.Vec(), Inertia: in.F64()}
			k.Mass(mass)
			in.Require(k.Err == nil && mass.Mass > 0, "a given mass is out of range")
			st.GiveMass(index, mass)
		}
		in.Require(size <= tuning.MaxStateSize && st.isSound(row), "a body's state is impossible")
	}
	return in.Close()
}

func (st *Store) loadBodyHeads(in *wire.Reader, heads []byte) {
	lapBits := st.LapBits()
	for index := range soa.Live[record.BodyIndex](&st.BodyHandles) {
		head := (*[bodyHeadSize]byte)(heads)
		heads = heads[bodyHeadSize:]
		b := &st.Bodies[index]
		b.UserData, b.FirstShape = binary.LittleEndian.Uint64(head[0:]), ShapeIndex(binary.LittleEndian.Uint32(head[8:]))
		b.Flags, b.Kind, b.Laps = BodyFlags(binary.LittleEndian.Uint16(head[12:])), Kind(head[14]), head[15]
		st.NoteLocks(b)
		maySleep := b.Kind != Static && b.Flags&(Disabled|NeverSleep) == 0 && !st.DisableSleep
		in.Require(b.Flags&^savedFlags == 0 && b.Kind <= Kinematic && b.Laps&^lapBits == 0 && head[16] <= 1 &&
			(b.Flags&(Asleep|StartedAsleep) == 0 || b.Flags&Asleep != 0 && maySleep), "a body's kind or flags are impossible")
	}
}

func (b *Body) belongsAwake() bool { return b.Kind != Static && b.Flags&(Asleep|Disabled) == 0 }

// isSound checks what the solver assumes of a row.
func (st *Store) isSound(row record.Row) bool {
	c, b := &st.Env.Columns, st.BodyAt(row)
	massive := c.InvMass[row] >= 1/(2*tuning.MaxMass) && c.InvMass[row] <= 2/tuning.MinMass && c.InvInertia[row] >= 0 && c.InvInertia[row] <= 2/tuning.MinInertia
	massless := c.InvMass[row] == 0 && c.InvInertia[row] == 0
	return check.IsUnit(geom.V(c.Cos[row], c.Sin[row])) && (b.Kind == Dynamic && massive || b.Kind != Dynamic && massless) &&
		(b.Flags&FixedRotation == 0 || c.InvInertia[row] == 0) && (!st.IsMoving(row) || b.Kind != Static && b.Flags&Asleep == 0)
}

func (st *Store) hasSoundRareFields(row record.Row) bool {
	c, b := &st.Env.Columns, st.BodyAt(row)
	var k check.Values
	k.NotNegative("linear drag", c.LinearDrag[row])
	k.NotNegative("angular drag", c.AngularDrag[row])
	k.Number("gravity scale", c.GravityScale[row])
	k.Vec("half of the centre", b.Center.Scale(0.5)) // which leaves room for rounding
	return k.Err == nil && (b.Kind == Dynamic || b.Center == geom.Vec{})
}

// SaveRows writes the order of the rows, which decides the order of solving.
func (st *Store) SaveRows(out *wire.Writer) {
	awake := st.Env.Body[:st.Rows.Awake()]
	out.Len(len(awake))
	for _, index := range awake {
		out.U32(uint32(index))
	}
	out.U64(uint64(st.Order.Debt))
	out.U64(uint64(st.Order.baseline))
	sort := &st.Order.Sort
	out.F64(sort.OriginX, sort.OriginY, sort.Cell)
	out.U32(sort.Done)
	out.U32(sort.Pieces)
	out.Len(st.Order.cut.Count)
	out.Len(st.Order.cut.Size)
	for _, level := range st.Env.Refinement[:len(awake)] {
		out.U8(uint8(level))
	}
}

// loadRows puts the awake bodies in their saved order, or failing that in the order of their indices.
func (st *Store) loadRows(layout *wire.Reader, hasLayout bool) {
	handles := st.BodyHandles.Table()
	st.loadedRows, st.marks = buffer.Sized(st.loadedRows, handles.Alive)[:0], buffer.Sized(st.marks, len(st.Bodies))
	clear(st.marks)
	st.Order = RowOrder{Debt: 2 * int64(handles.Alive) * SortCostPerRow}
	if hasLayout {
		for range layout.Count(4) {
			index := layout.Index(len(st.Bodies))
			if !layout.OK() || !layout.Require(handles.Generations[index]&1 == 1 && st.Bodies[index].belongsAwake() && !st.marks[index],
				"a row names a body that is not awake, or has a row already") {
				return
			}
			st.loadedRows, st.marks[index] = append(st.loadedRows, record.BodyIndex(index)), true
		}
		st.Order = RowOrder{Debt: int64(layout.U64()), baseline: int64(layout.U64())} // any values only time a sort
		sort := &st.Order.Sort
		layout.F64s(&sort.OriginX, &sort.OriginY, &sort.Cell)
		sort.Done, sort.Pieces = layout.U32(), layout.U32()
		st.Order.cut = record.Chunks{Count: layout.Index(tuning.MaxBodies), Size: layout.Index(record.MaxChunk + 1)}
		layout.Require(st.Order.cut.IsValid(), "the chunks are impossible")
		underWay := sort.Pieces > 0 && sort.Pieces < maxPieces && sort.Done > 0 && sort.Done <= tuning.MaxBodies && sort.Cell > 0
		layout.Require(underWay || *sort == record.Sort{}, "the sort of the rows is impossible")
	}
	for index := range soa.Live[record.BodyIndex](&st.BodyHandles) {
		if st.Bodies[index].belongsAwake() && !st.marks[index] {
			layout.Require(!hasLayout, "an awake body has no row")
			st.loadedRows = append(st.loadedRows, index)
		}
	}
	awake := record.Row(len(st.loadedRows))
	for index := range soa.Live[record.BodyIndex](&st.BodyHandles) {
		if !st.Bodies[index].belongsAwake() {
			st.loadedRows = append(st.loadedRows, index)
		}
	}
	st.Rows.Rebuild(st.loadedRows, awake, len(st.Bodies))
}
