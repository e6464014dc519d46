// Package physics simulates 2D rigid bodies, from ten to a million, with the same bits on every machine.
//
// By task:
//
//   - Make a world: [NewWorld], [Config], [Bounds].
//   - Add and remove bodies: [World.Add], [BodyDef], [Circle], [Box], [Polygon], [Capsule], [Segment], [World.Remove].
//   - Build a level: [Chain], [Loop], [Outline], [Tiles], [World.DigTile], [ShapeDef.OneWay], [Material].
//   - Choose what collides: [Filter], [ShapeDef.AsSensor], [World.SetContactHook].
//   - Join bodies: [World.AddJoint], [JointDef], [World.JointState], [World.SetMotor].
//   - Advance time: [World.Step], [Stepper].
//   - Push things: [World.ApplyForce], [World.ApplyImpulse], [World.SetVelocity], [World.Explode].
//   - Add fields of force: [World.AddField], [World.SetCustomField], [Integrator].
//   - Make neighbours attract or repel: [World.AddPairForce], [PairForceDef], [World.PairEnergy].
//   - Measure forces and stress in bulk: [World.ReadLoads], [World.AppendContactForces], [World.AppendPairForces].
//   - Float things: [World.AddWater], [World.Immersion], [World.ShapeImmersion].
//   - Change a body: [World.Teleport], [World.TeleportJointed], [World.DriveTo], [World.SetKind], [World.SetDisabled],
//     [World.AddShape], [World.SetMass], [World.SetMaterial], [World.SetFilter], [World.SetGeometry],
//     [World.SetFixedAxes], [World.SetSpeedCap], [World.Sleep].
//   - Read a body: [World.State], [World.BodyDef], [World.Mass], [World.Bodies], [World.Shapes], [World.Geometry].
//   - Learn what happened: [World.Events], [World.Contacts], [World.ContactForce], [World.SensorOverlaps], [World.Asleep].
//   - Find things: [World.CastRay], [World.CastShape], [World.Overlapping], [World.ShapesAt], [World.Closest],
//     [World.CastRays], [World.OverlappingEach].
//   - Move a player: [Character], [World.MoveCharacter], [World.ReshapeCharacter].
//   - Work with many bodies at once: [Batch], [World.AddBatch], [World.ReadAll], [World.AllNeighbors].
//   - Make bodies come and go: [World.AddEmitter], [World.AddSink], [BodyDef.Lifetime].
//   - Save, roll back and compare: [World.KeepHistory], [History], [Past], [World.AppendSnapshot], [World.Restore], [World.Hash].
//   - See what the engine sees, and where its time goes: [World.Draw], [World.Stats], [World.Timings].
//
// Sizes are full sizes, angles are radians, and time is in seconds. A bad value or a stale handle
// gets an error that works with errors.Is, and leaves the world as it was.
//
// One goroutine at a time may change a world. Between changes, any number may read it.
package physics
