package joint

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/tuning"
	"github.com/jostle/jostle/internal/wire"
	"github.com/jostle/jostle/soa"
)

// leastJointSize is the size of a joint with no settings.
const leastJointSize = 8 + 8 + 3 + 12*8

// numbers lists a joint's settings in the order of the format.
func (s *Settings) numbers() [20]*float64 {
	l, a := &s.Linear, &s.Angular
	return [...]*float64{
		&l.Spring.Hertz, &l.Spring.Damping, &l.Spring.MaxForce, &l.Target, &l.Limit.Min, &l.Limit.Max, &l.Motor.Speed, &l.Motor.MaxForce,
		&a.Spring.Hertz, &a.Spring.Damping, &a.Spring.MaxForce, &a.Target, &a.Limit.Min, &a.Limit.Max, &a.Motor.Speed, &a.Motor.MaxForce,
		&s.Velocity.X, &s.Velocity.Y, &s.BreakForce, &s.BreakTorque,
	}
}

func (s *Settings) switches() [5]*bool {
	return [...]*bool{&s.Linear.Limit.HasMin, &s.Linear.Limit.HasMax, &s.Angular.Limit.HasMin, &s.Angular.Limit.HasMax, &s.Bungee}
}

// settingsFollow is set in a joint's byte of switches if any of its numbers is not zero.
const settingsFollow = 0x80

// settingsOf returns a bit for each of the numbers, and of the switches, that a type of joint can set.
func settingsOf(typ Type) (numbers uint32, switches uint8) {
	d := &descriptions[typ]
	numbers = uint32(d.linear) | uint32(d.angular)<<8 | uint32(d.extras&^bungee)<<16
	return numbers, uint8(3*num.OneIf(d.linear.has(LimitPart))|12*num.OneIf(d.angular.has(LimitPart))) | uint8(d.extras&bungee)
}

// readLoad reads what a joint bears or remembers. The bound is far above what valid calls can lead to.
func readLoad(in *wire.Reader) float64 { return in.Between(-1e150, 1e150) }

// Save writes the section of joints.
func (js *Set) Save(out *wire.Writer) {
	handles := js.Handles.Table()
	out.Section("JOIN")
	out.Handles(handles)
	for index := range soa.Live[Index](&js.Handles) {
		j, s, m := &js.List[index], &js.Settings[index], &js.store.Env.JointMemories[index]
		out.U64(s.UserData)
		out.U32(uint32(j.Bodies[0]))
		out.U32(uint32(j.Bodies[1]))
		out.U8(uint8(j.Type))
		out.Bool(j.collide)
		out.F64(j.anchors[0].X, j.anchors[0].Y, j.anchors[1].X, j.anchors[1].Y, j.axis.X, j.axis.Y, j.zero.Cos, j.zero.Sin)
		out.F64(m.ForceX, m.ForceY, m.Torque, m.Angle)
		switches, numbers := 0, s.numbers()
		for i, on := range s.switches() {
			switches |= num.OneIf(*on) << i
		}
		for _, x := range numbers {
			switches |= settingsFollow * num.OneIf(math.Float64bits(*x) != 0)
		}
		out.U8(uint8(switches))
		for i := 0; i < len(numbers) && switches&settingsFollow != 0; i++ {
			out.F64(*numbers[i])
		}
		if j.Type.IsCoupling() {
			js.saveCoupling(out, index)
		}
	}
	// The order of each body's joints, oldest first.
	for index := 0; index < len(js.store.Bodies) && handles.Alive > 0; index++ {
		for end := range js.EndsOn(record.BodyIndex(index)) {
			out.U32(uint32(end))
		}
	}
}

// Load reads what Save wrote. The store must have loaded its bodies.
func (js *Set) Load(in wire.Reader) error {
	handles := js.Handles.Table()
	if in.Handles(handles, tuning.MaxJoints); !in.Holds(handles.Alive, leastJointSize) {
		return in.Close()
	}
	count, ends := len(handles.Generations), 0
	js.List, js.Settings = buffer.Sized(js.List, count), buffer.Sized(js.Settings, count)
	js.store.Env.JointMemories, js.store.Env.JointImpulses = buffer.Sized(js.store.Env.JointMemories, count), buffer.Sized(js.store.Env.JointImpulses, count)
	js.marks = buffer.Sized(js.marks, 2*count) // the ends that are still to be linked
	clear(js.marks)
	for index := range soa.Live[Index](&js.Handles) {
		if !js.loadOne(&in, index) {
			return in.Close()
		}
		for end := range js.EndsOf(index) {
			js.marks[end] = true
			ends++
		}
	}
	for range ends {
		end := End(in.Index(len(js.marks)))
		if !in.Require(js.marks[end], "a body's joints are listed wrongly") {
			break
		}
		js.marks[end] = false
		js.link(end, js.List[end.Joint()].Bodies[end.Side()])
	}
	return in.Close()
}

func (js *Set) loadOne(in *wire.Reader, index Index) bool {
	j, settings := &js.List[index], &js.Settings[index]
	*settings = Settings{UserData: in.U64()}
	*j = Joint{Bodies: [2]record.BodyIndex{record.BodyIndex(in.U32()), record.BodyIndex(in.U32())}, Type: Type(in.U8()), collide: in.Bool()}
	j.anchors, j.axis, j.zero = [2]geom.Vec{in.Vec(), in.Vec()}, in.Vec(), geom.Rot{Cos: in.F64(), Sin: in.F64()}
	js.store.Env.JointMemories[index] = record.JointMemory{ForceX: readLoad(in), ForceY: readLoad(in), Torque: readLoad(in), Angle: readLoad(in)}
	js.store.Env.JointImpulses[index] = record.JointImpulses{}
	switches := in.U8()
	for i, on := range settings.switches() {
		*on = switches>>i&1 != 0
	}
	if !in.Require(j.Type < typeCount, "a joint is impossible") {
		return false
	}
	ownNumbers, ownSwitches := settingsOf(j.Type)
	foreign := switches&^(ownSwitches|settingsFollow) != 0 || j.Type == MouseType && j.Bodies[0] != TheWorld
	if switches&settingsFollow != 0 {
		for i, x := range settings.numbers() {
			*x = in.F64()
			foreign = foreign || *x != 0 && ownNumbers>>i&1 == 0
		}
	}
	in.Require(!foreign, "a joint has a setting of another type")
	_, aliveA := js.store.BodyHandles.At(uint32(j.Bodies[0]))
	_, aliveB := js.store.BodyHandles.At(uint32(j.Bodies[1]))
	var k check.Values
	if settings.Check(j.Type, &k); j.Type.IsCoupling() {
		js.loadCoupling(in, index, &k)
	}
	return in.Require(k.Err == nil && (aliveA || j.Bodies[0] == TheWorld) && aliveB && j.Bodies[0] != j.Bodies[1] &&
		check.IsUnit(j.axis) && check.IsUnit(geom.V(j.zero.Cos, j.zero.Sin)) && j.anchors[0].Len()+j.anchors[1].Len() <= tuning.MaxStateSize, "a joint is impossible")
}

// warmStart lists the impulses that a joint carries from step to step. They belong to this engine's
// rows, so they are saved with the layout.
func (js *Set) warmStart(index Index) [13]*float64 {
	m, i := &js.store.Env.JointMemories[index], &js.store.Env.JointImpulses[index]
	return [...]*float64{
		&m.AnchorX, &m.AnchorY, &i.Linear.Spring, &i.Linear.Motor, &i.Linear.Lower, &i.Linear.Upper,
		&i.Angular.Spring, &i.Angular.Motor, &i.Angular.Lower, &i.Angular.Upper, &i.MotorX, &i.MotorY,
		&m.Teleported,
	}
}

// SaveImpulses writes for each joint a mask of the impulses that are not zero, and then those.
func (js *Set) SaveImpulses(out *wire.Writer) {
	for index := range soa.Live[Index](&js.Handles) {
		place, mask := out.BeginCount(), 0
		for i, x := range js.warmStart(index) {
			if math.Float64bits(*x) != 0 {
				out.F64(*x)
				mask |= 1 << i
			}
		}
		out.EndCount(place, mask)
	}
}

// LoadImpulses reads what SaveImpulses wrote.
func (js *Set) LoadImpulses(in *wire.Reader) {
	for index := range soa.Live[Index](&js.Handles) {
		impulses := js.warmStart(index)
		mask := in.Index(1 << len(impulses))
		for i, x := range impulses {
			if mask>>i&1 != 0 {
				*x = readLoad(in)
			}
		}
	}
}

// Adopt exchanges contents with a set that has loaded a snapshot.
func (js *Set) Adopt(loaded *Set) {
	buffer.Swap(&js.Handles, &loaded.Handles)
	buffer.Swap(&js.List, &loaded.List)
	buffer.Swap(&js.Settings, &loaded.Settings)
	buffer.Swap(&js.couplings, &loaded.couplings)
	buffer.Swap(&js.rings, &loaded.rings)
	buffer.Swap(&js.store.Env.JointMemories, &loaded.store.Env.JointMemories)
	buffer.Swap(&js.store.Env.JointImpulses, &loaded.store.Env.JointImpulses)
}
