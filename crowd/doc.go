// Package crowd steers pedestrians and game units. An agent is an ordinary disc body of a
// [physics.World], so it pushes and is pushed by everything else there.
//
//   - Start: [New], with a walkable [Area] or without. Then call [Crowd.Step] in place of the world's.
//   - Goals: [Crowd.Toward], [Crowd.ToPoint], [Crowd.ToExits], [Crowd.Via]; [Crowd.MoveGoal].
//   - Agents: [Crowd.Add], [Crowd.Scatter], [Crowd.AddSource]; [Crowd.SetGoal], [Crowd.Remove].
//   - The floor: [Crowd.AddExit], [Crowd.AddSlowZone], [Crowd.AddObstacle].
//   - Reading: [Crowd.AppendAgents], [Crowd.Agent].
//   - Measuring: [Crowd.AddLine] and [Crowd.Flow], [Crowd.Density], [Crowd.Evacuated], [Crowd.Departures].
//   - Rollback and saved games: [Crowd.AppendSnapshot], [Crowd.Restore].
//
// Lengths are in the world's units. Defaults and limits are given in metres, and are multiplied by its
// UnitsPerMeter. The same calls give the same bits on every machine and for any number of workers.
// docs/crowds.md describes the model and its limits.
package crowd
