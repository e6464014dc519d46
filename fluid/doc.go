// Package fluid simulates liquids as particles, coupled both ways with the bodies of a [physics.World].
//
//   - Start: [New], then [Fluid.AddLiquid]. Call [Fluid.Step] in place of the world's.
//   - Make particles: [Fluid.Fill], [Fluid.Add], [Fluid.AddEmitter].
//   - Take them away: [Fluid.RemoveIn], [Fluid.AddSink].
//   - Read: [Fluid.Particles], [Fluid.ForceOn], [Fluid.Stats].
//   - Roll back and save: [Fluid.AppendSnapshot], [Fluid.Restore].
//
// The same calls give the same bits on every machine and for any number of workers. docs/fluids.md describes the method
// and its limits.
package fluid
