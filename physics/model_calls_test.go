package physics_test

import (
	"fmt"
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

type modelCall func(*dice) error

func errorOf[T any](_ T, err error) error { return err }

// modelCalls lists, by the name of the method, every call that changes a world.
func modelCalls() map[string]modelCall {
	return map[string]modelCall{
		"Add": func(d *dice) error {
			shapes := make([]physics.ShapeDef, oneOf(d, 1, 1, 1, 1, 1, 2, 3, 0))
			for i := range shapes {
				shapes[i] = d.shapeDef()
			}
			return errorOf(d.Add(d.bodyDef(), shapes...))
		},
		"AddBatch": func(d *dice) error {
			batch := physics.Batch{Positions: []vec{d.vec(3), d.vec(3), d.vec(3)}}
			switch d.IntN(6) {
			case 0:
				batch.Velocities = several(d, 3, d.velocity)
			case 1:
				batch.Radii = several(d, 3, func() float64 { return d.size(1) })
			case 2:
				batch.Rotations, batch.UserData = several(d, 3, func() geom.Rot { return geom.Rotation(6 * d.Float64()) }), several(d, 3, d.Uint64)
			}
			return d.AddBatch(d.bodyDef(), d.shapeDef(), unlessNil(d, &batch))
		},
		"Step": func(d *dice) error {
			seconds := dt
			if d.oneIn(4) {
				seconds = d.size(0.05)
			}
			d.idle = seconds == 0
			return d.Step(seconds)
		},
		"Restore": func(d *dice) error {
			damaged := d.AppendSnapshot(nil)
			at := d.IntN(len(damaged))
			damaged[at]++
			d.spoiled = true
			return d.Restore(oneOf(d, damaged, damaged[:at]))
		},
		"Close": func(d *dice) error {
			if d.idle = true; d.oneIn(4) { // or few sequences would end on several workers
				d.Close()
			}
			return nil
		},
		"SetCustomField": func(d *dice) error {
			d.idle = true // since a snapshot does not hold it
			pull := oneOf(d, 0, 1, 5, math.NaN(), math.Inf(1), 1e28*float64(min(d.extremes, 1)))
			if d.SetCustomField(nil); pull != 0 {
				d.SetCustomField(func(s physics.FieldSample) {
					for i, b := range s.Bodies {
						s.AY[i] -= pull * float64(b.Index()%4/3) * s.Y[i]
					}
				})
			}
			return nil
		},
		"SetContactHook": func(d *dice) error {
			d.idle = true // since a snapshot does not hold it
			friction, bounce, speed := d.size(1), d.seldom(1), d.seldom(2)
			if d.spoiled = false; d.oneIn(4) {
				d.SetContactHook(nil)
				return nil
			}
			d.SetContactHook(func(c *physics.PendingContact) {
				c.Veto = (c.A.Shape.Index()+c.B.Shape.Index())%3 == 0 || c.Normal.X > 0.9
				c.Friction, c.Restitution, c.SurfaceSpeed = friction, bounce, speed
			})
			return nil
		},
		"SetHooked":            func(d *dice) error { return d.SetHooked(d.shape(), !d.oneIn(4)) },
		"SetDensity":           func(d *dice) error { return d.SetDensity(d.shape(), d.size(4)) },
		"SetFriction":          func(d *dice) error { return d.SetFriction(d.shape(), d.size(1)) },
		"SetRestitution":       func(d *dice) error { return d.SetRestitution(d.shape(), d.size(1)) },
		"SetRollingResistance": func(d *dice) error { return d.SetRollingResistance(d.shape(), d.size(0.2)) },
		"SetConveyorSpeed":     func(d *dice) error { return d.SetConveyorSpeed(d.shape(), d.signed(2)) },
		"SetOneWay":            func(d *dice) error { return d.SetOneWay(d.shape(), v(d.seldom(1), d.seldom(1))) },
		"SetSensor":            func(d *dice) error { return d.SetSensor(d.shape(), d.oneIn(2)) },
		"SetHitEvents":         func(d *dice) error { return d.SetHitEvents(d.shape(), d.oneIn(2)) },
		"SetShapeUserData":     func(d *dice) error { return d.SetShapeUserData(d.shape(), d.Uint64()) },
		"SetGeometry":          func(d *dice) error { return d.SetGeometry(d.shape(), d.geometry()) },
		"SetSpeedCap":          func(d *dice) error { return d.SetSpeedCap(d.body(), d.size(5), d.size(5)) },
		"Sleep":                func(d *dice) error { return d.Sleep(d.body()) },
		"MoveCharacter": func(d *dice) error {
			c := physics.Character{Shape: d.shapeDef(), Position: d.vec(3), Velocity: d.velocity(), StepHeight: d.seldom(1), PushForce: d.size(100), Mass: d.size(5)}
			if d.oneIn(2) {
				c.Body = d.bodyOrNone()
			}
			err := d.MoveCharacter(unlessNil(d, &c), dt)
			if err == nil {
				d.wantFinite("the character", fmt.Sprint(c.Position, c.Velocity, c.Ground, c.Surfaces()))
			}
			return err
		},
		"ReshapeCharacter": func(d *dice) error {
			c := physics.Character{Shape: d.shapeDef(), Position: d.vec(3), Body: d.bodyOrNone()}
			return errorOf(d.ReshapeCharacter(unlessNil(d, &c), d.shapeDef()))
		},
		"SetMass": func(d *dice) error {
			if d.oneIn(2) {
				return d.SetMass(d.body(), geom.Mass{Mass: d.size(10)})
			}
			return d.SetMass(d.body(), geom.Mass{Mass: d.size(10), Center: d.vec(1), Inertia: d.size(5)})
		},
		"SetJoint": func(d *dice) error {
			j := d.joint()
			if def, ok := d.JointDef(j); ok && d.oneIn(2) {
				return d.SetJoint(j, def)
			}
			return d.SetJoint(j, d.jointDef())
		},
		"Explode": func(d *dice) error {
			return d.Explode(physics.Explosion{Center: d.vec(3), Radius: d.size(4), Impulse: d.signed(10)})
		},
		"DigTile": func(d *dice) error {
			grid, column, row := d.tile()
			dug, err := d.DigTile(grid, column, row)
			if d.idle = !dug; err == nil {
				if again, err := d.DigTile(grid, column, row); again && d.extremes == 0 {
					d.t.Fatalf("tile (%d, %d) of %v was dug twice, with error %v", column, row, grid, err)
				}
			}
			return err
		},
		"FillTile": func(d *dice) error {
			grid, column, row := d.tile()
			if d.oneIn(2) {
				return d.FillTile(grid, column, row, d.shapeDef())
			}
			return d.FillTile(grid, column, row, physics.Box(math.Abs(grid.Size.X), math.Abs(grid.Size.Y)))
		},
		"AddEmitter":    func(d *dice) error { return errorOf(d.AddEmitter(d.emitterDef())) },
		"SetEmitter":    func(d *dice) error { return d.SetEmitter(d.emitter(), d.emitterDef()) },
		"RemoveEmitter": func(d *dice) error { return d.RemoveEmitter(d.emitter()) },
		"AddSink": func(d *dice) error {
			return errorOf(d.AddSink(physics.SinkDef{Region: d.region(), Filter: d.filter()}))
		},
		"SetSink":          func(d *dice) error { return d.SetSink(d.sink(), physics.SinkDef{Region: d.region()}) },
		"RemoveSink":       func(d *dice) error { return d.RemoveSink(d.sink()) },
		"AddWater":         func(d *dice) error { return errorOf(d.AddWater(d.waterDef())) },
		"SetWater":         func(d *dice) error { return d.SetWater(d.water(), d.waterDef()) },
		"RemoveWater":      func(d *dice) error { return d.RemoveWater(d.water()) },
		"AddPairForce":     func(d *dice) error { return errorOf(d.AddPairForce(d.pairForceDef())) },
		"SetPairForce":     func(d *dice) error { return d.SetPairForce(d.pairForce(), d.pairForceDef()) },
		"RemovePairForce":  func(d *dice) error { return d.RemovePairForce(d.pairForce()) },
		"Remove":           func(d *dice) error { return d.Remove(d.body()) },
		"RemoveBodies":     func(d *dice) error { return d.RemoveBodies([]physics.Body{d.body(), d.body()}) },
		"AddShape":         func(d *dice) error { return errorOf(d.AddShape(d.body(), d.shapeDef())) },
		"RemoveShape":      func(d *dice) error { return d.RemoveShape(d.shape()) },
		"SetMaterial":      func(d *dice) error { return d.SetMaterial(d.shape(), d.material()) },
		"SetFilter":        func(d *dice) error { return d.SetFilter(d.shape(), d.filter()) },
		"Teleport":         func(d *dice) error { return d.Teleport(d.body(), d.vec(3), d.seldom(3)) },
		"TeleportJointed":  func(d *dice) error { return d.TeleportJointed(d.body(), d.vec(3), d.seldom(3)) },
		"DriveTo":          func(d *dice) error { return d.DriveTo(d.body(), d.vec(3), d.signed(3), d.size(1)) },
		"SetKind":          func(d *dice) error { return d.SetKind(d.body(), max(d.kind(), physics.Kind(d.IntN(3)))) },
		"SetDisabled":      func(d *dice) error { return d.SetDisabled(d.body(), d.oneIn(2)) },
		"SetFixedAxes":     func(d *dice) error { return d.SetFixedAxes(d.body(), d.oneIn(2), d.oneIn(2)) },
		"SetFixedRotation": func(d *dice) error { return d.SetFixedRotation(d.body(), d.oneIn(2)) },
		"SetBullet":        func(d *dice) error { return d.SetBullet(d.body(), d.oneIn(2)) },
		"SetNeverSleep":    func(d *dice) error { return d.SetNeverSleep(d.body(), d.oneIn(4)) },
		"SetDropThrough":   func(d *dice) error { return d.SetDropThrough(d.body(), d.oneIn(2)) },
		"SetDrag":          func(d *dice) error { return d.SetDrag(d.body(), d.size(5), d.size(5)) },
		"SetGravityScale":  func(d *dice) error { return d.SetGravityScale(d.body(), d.signed(2)) },
		"SetUserData":      func(d *dice) error { return d.SetUserData(d.body(), d.Uint64()) },
		"SetGravity":       func(d *dice) error { return d.SetGravity(v(d.seldom(3), -d.size(20))) },
		"Wake":             func(d *dice) error { return d.Wake(d.body()) },
		"SetVelocity":      func(d *dice) error { return d.SetVelocity(d.body(), d.velocity()) },
		"SetVelocities": func(d *dice) error {
			return d.SetVelocities([]physics.Body{d.body(), d.body()}, several(d, 2, d.velocity))
		},
		"SetSpin":    func(d *dice) error { return d.SetSpin(d.body(), d.signed(30)) },
		"ApplyForce": func(d *dice) error { return d.ApplyForce(d.body(), d.vec(100)) },
		"ApplyForces": func(d *dice) error {
			return d.ApplyForces([]physics.Body{d.body(), d.body()}, several(d, 2, d.velocity))
		},
		"ApplyForceAt":        func(d *dice) error { return d.ApplyForceAt(d.body(), d.vec(100), d.vec(3)) },
		"ApplyTorque":         func(d *dice) error { return d.ApplyTorque(d.body(), d.signed(100)) },
		"ApplyImpulse":        func(d *dice) error { return d.ApplyImpulse(d.body(), d.vec(5)) },
		"ApplyImpulseAt":      func(d *dice) error { return d.ApplyImpulseAt(d.body(), d.vec(5), d.vec(3)) },
		"ApplyAngularImpulse": func(d *dice) error { return d.ApplyAngularImpulse(d.body(), d.signed(5)) },
		"AddJoint":            func(d *dice) error { return errorOf(d.AddJoint(d.jointDef())) },
		"RemoveJoint":         func(d *dice) error { return d.RemoveJoint(d.joint()) },
		"SetMotor":            func(d *dice) error { return d.SetMotor(d.jointThat(hasFreedom), d.motor()) },
		"SetLimit":            func(d *dice) error { return d.SetLimit(d.jointThat(hasFreedom), d.limit()) },
		"SetSpring":           func(d *dice) error { return d.SetSpring(d.jointThat(hasFreedom), d.spring()) },
		"SetTarget":           func(d *dice) error { return d.SetTarget(d.jointThat(hasFreedom), d.signed(3)) },
		"SetTargetPoint":      func(d *dice) error { return d.SetTargetPoint(d.jointThat(hasTargetPoint), d.vec(3)) },
		"AddField":            func(d *dice) error { return errorOf(d.AddField(d.fieldDef())) },
		"SetField":            func(d *dice) error { return d.SetField(d.field(), d.fieldDef()) },
		"RemoveField":         func(d *dice) error { return d.RemoveField(d.field()) },
	}
}
