package scene

import (
	"io"

	"github.com/jostle/jostle/scene/internal/trajectory"
)

// CSVWriter writes a trajectory under the header step,id,name,x,y,angle,vx,vy,spin. Its numbers read
// back to the same bits. A name that a spreadsheet would take for a formula gets an apostrophe in front.
// If a crowd has several floors, x and y are on the plan, and the columns z and floor follow.
type CSVWriter struct{ format trajectory.CSV }

// NewCSVWriter returns a writer of trajectories to w.
func NewCSVWriter(w io.Writer) *CSVWriter {
	return &CSVWriter{trajectory.NewCSV(w)}
}

// WriteFrame writes and flushes a row for every body that is not static, in handle order. A fluid's particles
// follow in the order of their making, each with its liquid's name, and 1,000,000,000 plus its own ID as its id.
func (c *CSVWriter) WriteFrame(sim *Simulation) error { return c.format.Write(sim.frame()) }

// XYZWriter writes a trajectory as extended XYZ, which OVITO and ASE read. Each body is a sphere in
// the plane z = 0 that reaches as far from the body's origin as its shapes do. If a crowd has several floors,
// each sphere is at its place on the plan and at its height.
//
// The columns are id, pos, velo and radius; type, which is the body's name or else its lowest layer; omega, the spin;
// and from [physics.Loads], force, n_neighb (the number of contacts), stress and area. Last come masses and momenta, from which
// ASE takes its velocities. A kinematic body has a mass of 1 there.
type XYZWriter struct{ format trajectory.XYZ }

// NewXYZWriter returns a writer of trajectories to w.
func NewXYZWriter(w io.Writer) *XYZWriter {
	return &XYZWriter{trajectory.NewXYZ(w)}
}

// WriteFrame writes and flushes every body that is neither static nor disabled, in handle order.
// A fluid's particles follow, with the ids that [CSVWriter] gives them and a radius of half their spacing.
func (x *XYZWriter) WriteFrame(sim *Simulation) error { return x.format.Write(sim.frame()) }

// ContactsWriter writes CSV under the header step,kind,a,b,x,y,nx,ny,fx,fy,fn,ft,gap,lx,ly. A row is a
// [physics.Interaction] of the kind "contact" or "pair": the ids of its bodies, its point and normal, the force that
// a puts on b, that force along and across the normal, the gap, and the branch vector.
type ContactsWriter struct{ format trajectory.Contacts }

// NewContactsWriter returns a writer of contacts to w.
func NewContactsWriter(w io.Writer) *ContactsWriter {
	return &ContactsWriter{trajectory.NewContacts(w)}
}

// WriteFrame writes and flushes every contact and every pair force that is not zero.
func (c *ContactsWriter) WriteFrame(sim *Simulation) error { return c.format.Write(sim.frame()) }

// PedPyWriter writes a trajectory in the text format of PedPy: two lines of header, then rows of id,
// frame, x, y and z, in metres to a tenth of a millimetre. No two bodies share an id.
// If a crowd has several floors, x and y are on the plan and z is the height.
type PedPyWriter struct{ format trajectory.PedPy }

// NewPedPyWriter returns a writer of trajectories to w, with a frame every so many steps.
func NewPedPyWriter(w io.Writer, every int) *PedPyWriter {
	return &PedPyWriter{trajectory.NewPedPy(w, every)}
}

// WriteFrame writes a row for every body that is not static, in handle order. PedPy needs frames
// evenly spaced, so it writes nothing at a step that lies between two.
func (p *PedPyWriter) WriteFrame(sim *Simulation) error { return p.format.Write(sim.frame()) }

func (s *Simulation) frame() trajectory.Frame {
	return trajectory.Frame{World: s.World, Crowd: s.Crowd, Fluid: s.Fluid, Names: s.names, Step: s.taken, Dt: s.Setup.Dt}
}
