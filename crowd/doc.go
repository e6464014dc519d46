// Package crowd steers pedestrians and game units. An agent is an ordinary disc body of a
// [physics.World], so it pushes and is pushed by everything else there.
//
//   - Start: [New], with a walkable [Area] or without. Then call [Crowd.Step] in place of the world's.
//   - Buildings: [Config.Floors], [StairsDef], [Crowd.PointOn], [Crowd.AreaOn], [Crowd.Locate].
//   - Goals: [Crowd.Toward], [Crowd.ToPoint], [Crowd.ToExits]; [Crowd.MoveGoal], [Crowd.RemoveGoal], [Routing].
//   - Journeys: [Crowd.Via], [Crowd.Wait], [Crowd.Queue], [Crowd.Split].
//   - Agents: [Crowd.Add], [Crowd.Scatter], [Crowd.AddSource]; [Crowd.SetGoal], [Crowd.Remove]; [Distribution], [AgeGroup].
//   - The floor: [Crowd.AddExit], [Crowd.AddSlowZone], [Crowd.AddObstacle], and a Remove for each.
//   - Reading: [Crowd.AppendAgents], [Crowd.Agent], [Crowd.Route]; [Crowd.Exits], [Crowd.Lines], [Crowd.SlowZones], [Crowd.Sources].
//   - Measuring: [Crowd.AddLine] and [Crowd.Flow], [Crowd.Density], [Crowd.Evacuated], [Crowd.Departures].
//   - Rollback and saved games: [Crowd.AppendSnapshot], [Crowd.Restore].
//
// Lengths are in the world's units. Defaults and limits are given in metres, and are multiplied by its
// UnitsPerMeter. The same calls give the same bits on every machine and for any number of workers.
// docs/crowds.md describes the model and its limits.
package crowd
