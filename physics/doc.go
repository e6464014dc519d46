// Package physics simulates 2D rigid bodies, from ten to a million, with the same bits on every machine.
//
// By task:
//
//   - Make a world: [NewWorld], [Config], [Bounds].
//   - Add bodies: [World.Add], [BodyDef], [Circle], [Box], [Polygon], [Capsule], [Segment].
//   - Build a level: [Chain], [Loop], [Outline], [Tiles], [ShapeDef.OneWay], [Material].
//   - Change a body: [World.Teleport], [World.DriveTo], [World.SetKind], [World.AddShape], [Filter].
//   - Join bodies: [World.AddJoint], [JointDef], [World.JointState], [World.SetMotor].
//   - Learn what happened: [World.Events], [World.Contacts], [World.Asleep].
//   - Advance time: [World.Step].
//   - Push things: [World.ApplyForce], [World.ApplyImpulse], [World.SetVelocity].
//   - Read results: [World.State], [World.Bodies], [World.Geometry], [World.Hash].
//   - Find things: [World.CastRay], [World.CastShape], [World.Overlapping], [World.ShapesAt], [World.Closest].
//   - Make a game: [Character], [Stepper], [World.Draw].
//   - See where the time goes: [World.Stats], [World.Timings].
//
// Sizes are full sizes, angles are radians, and time is in seconds. A bad value or a stale handle
// gets an error that works with errors.Is, and leaves the world as it was.
//
// One goroutine at a time may change a world. Between changes, any number may read it.
package physics
