package physics_test

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

// modelRead asks a world something, checks what it can, and prints the answer.
type modelRead func(*dice) string

// wantAccepted is for a call that must succeed just if its arguments are good.
func (d *dice) wantAccepted(method string, accepted bool) bool {
	if accepted == d.spoiled {
		d.t.Fatalf("%s succeeds: %v, but its arguments are good: %v", method, accepted, !d.spoiled)
	}
	return accepted
}

// lookUp reads something by a handle, which must be there just if the handle is alive.
func lookUp[H, T any](handle func(*dice) H, get func(*physics.World, H) (T, bool)) modelRead {
	return func(d *dice) string {
		answer, ok := get(d.World, handle(d))
		d.wantAccepted(fmt.Sprintf("reading a %T", answer), ok)
		return fmt.Sprint(answer)
	}
}

// listOf prints what a handle leads to, which must be nothing if it is stale.
func listOf[T any](d *dice, method string, list []T) string {
	d.canJudge(method, len(list), true)
	return fmt.Sprint(list)
}

// strokes is a canvas that counts, and adds up every number so that it notices a NaN.
type strokes struct {
	count int
	zero  float64
}

func (s *strokes) Line(from, to vec, _ color.RGBA) {
	s.count, s.zero = s.count+1, s.zero+0*largest(from, to)
}

func (s *strokes) Circle(center vec, radius float64, _ color.RGBA) {
	s.Line(center, v(radius, 0), color.RGBA{})
}

// checkBatch compares each column with the readers of single bodies.
func (d *dice) checkBatch(batch *physics.Batch, columns physics.Columns) string {
	var want physics.Batch
	for _, b := range batch.Bodies {
		state := d.state(b)
		data, _ := d.UserData(b)
		if columns&physics.Positions != 0 {
			want.Positions = append(want.Positions, state.Position)
		}
		if columns&physics.Rotations != 0 {
			want.Rotations = append(want.Rotations, state.Rotation)
		}
		if columns&physics.Velocities != 0 {
			want.Velocities = append(want.Velocities, state.Velocity)
		}
		if columns&physics.UserData != 0 {
			want.UserData = append(want.UserData, data)
		}
	}
	if !slices.Equal(batch.Positions, want.Positions) || !slices.Equal(batch.Rotations, want.Rotations) ||
		!slices.Equal(batch.Velocities, want.Velocities) || !slices.Equal(batch.UserData, want.UserData) {
		d.t.Fatalf("the batch is %+v, want %+v", batch, want)
	}
	return fmt.Sprint(batch)
}

// modelReads lists, by the name of the method, every call that leaves a world as it is.
func modelReads() map[string]modelRead {
	type world = physics.World
	return map[string]modelRead{
		"ShapesAt": readShapesAt, "Overlapping": readOverlapping, "OverlappingShape": readOverlappingShape,
		"KeepHistory": func(d *dice) string { // the model has one already, which a refusal must leave alone
			_, err := d.KeepHistory(-d.IntN(2))
			return err.Error()
		},
		"CastRays": readCastRays, "OverlappingEach": readOverlappingEach,
		"CastRay": readCastRay, "CastRayAll": readCastRayAll, "CastShape": readCastShape, "Closest": readClosest,
		"CastRayAgainst": func(d *dice) string {
			hit, ok := d.CastRayAgainst(d.shape(), d.spot(), d.spot(), d.queryFilter())
			d.wantFinite("a hit", fmt.Sprint(hit))
			return fmt.Sprint(hit, ok)
		},
		"AppendNeighborsAt": readNeighborsAt, "AllNeighbors": readAllNeighbors,
		"AppendNeighbors": func(d *dice) string { return fmt.Sprint(d.neighborsOf(d.body(), d.nearness())) },

		"State": lookUp((*dice).body, (*world).State), "Kind": lookUp((*dice).body, (*world).Kind),
		"Mass": lookUp((*dice).body, (*world).Mass), "UserData": lookUp((*dice).body, (*world).UserData),
		"BodyDef": lookUp((*dice).body, (*world).BodyDef), "FieldDef": lookUp((*dice).field, (*world).FieldDef),
		"Geometry": lookUp((*dice).shape, (*world).Geometry), "ShapeInfo": lookUp((*dice).shape, (*world).ShapeInfo),
		"JointState": lookUp((*dice).joint, (*world).JointState), "JointDef": lookUp((*dice).joint, (*world).JointDef),
		"EmitterInfo": lookUp((*dice).emitter, (*world).EmitterInfo), "SinkInfo": lookUp((*dice).sink, (*world).SinkInfo),
		"WaterDef": lookUp((*dice).water, (*world).WaterDef), "Immersion": lookUp((*dice).body, (*world).Immersion),
		"PairForceDef": lookUp((*dice).pairForce, (*world).PairForceDef),

		"Alive":               func(d *dice) string { return fmt.Sprint(d.wantAccepted("Alive", d.Alive(d.body()))) },
		"Asleep":              func(d *dice) string { return fmt.Sprint(d.Asleep(d.body())) },
		"Shapes":              func(d *dice) string { return listOf(d, "Shapes", slices.Collect(d.Shapes(d.body()))) },
		"JointsOf":            func(d *dice) string { return listOf(d, "JointsOf", slices.Collect(d.JointsOf(d.body()))) },
		"Contacts":            func(d *dice) string { return listOf(d, "Contacts", slices.Collect(d.Contacts(d.body()))) },
		"SensorOverlaps":      func(d *dice) string { return listOf(d, "SensorOverlaps", slices.Collect(d.SensorOverlaps(d.shape()))) },
		"Bodies":              func(d *dice) string { return fmt.Sprint(slices.Collect(d.Bodies())) },
		"Joints":              func(d *dice) string { return fmt.Sprint(slices.Collect(d.Joints())) },
		"Fields":              func(d *dice) string { return fmt.Sprint(slices.Collect(d.Fields())) },
		"Emitters":            func(d *dice) string { return fmt.Sprint(slices.Collect(d.Emitters())) },
		"Sinks":               func(d *dice) string { return fmt.Sprint(slices.Collect(d.Sinks())) },
		"Waters":              func(d *dice) string { return fmt.Sprint(slices.Collect(d.Waters())) },
		"PairForces":          func(d *dice) string { return fmt.Sprint(slices.Collect(d.PairForces())) },
		"PairEnergy":          func(d *dice) string { return finite(d, "PairEnergy", d.PairEnergy()) },
		"AppendPairForces":    func(d *dice) string { return finite(d, "AppendPairForces", d.AppendPairForces(nil)) },
		"AppendContactForces": func(d *dice) string { return finite(d, "AppendContactForces", d.AppendContactForces(nil)) },
		"ReadLoads": func(d *dice) string {
			var loads physics.Loads
			d.ReadLoads(nil)
			d.ReadLoads(&loads)
			return finite(d, "ReadLoads", []any{loads.Bodies, loads.Forces, loads.Contacts, loads.Stresses, loads.Areas})
		},
		"ShapeImmersion": func(d *dice) string { return fmt.Sprint(d.ShapeImmersion(d.shapeDef(), d.vec(3), d.seldom(3))) },
		"Walls":          func(d *dice) string { return fmt.Sprint(d.Walls()) },
		"Hash":           func(d *dice) string { return fmt.Sprint(d.Hash()) },
		"Time":           func(d *dice) string { return fmt.Sprint(d.Time()) },
		"Stats":          func(d *dice) string { return fmt.Sprint(d.Stats().Awake, d.Stats().Asleep) },
		"Config":         func(d *dice) string { return fmt.Sprint(d.Config().Gravity, d.Config().Bounds) },
		"AppendSnapshot": func(d *dice) string { return fmt.Sprint(len(d.AppendSnapshot([]byte("head")))) },
		"Events": func(d *dice) string {
			d.wantFinite("an event", fmt.Sprint(d.Events()))
			return "" // a twin that was just restored has none
		},
		"Timings": func(d *dice) (stages string) {
			for stage := range d.Timings() {
				stages += stage
			}
			return stages
		},
		"ShapeBounds": lookUp((*dice).shape, (*world).ShapeBounds),
		"VelocityAt": func(d *dice) string {
			velocity, ok := d.VelocityAt(d.body(), d.vec(3))
			return fmt.Sprint(velocity, d.wantAccepted("VelocityAt", ok))
		},
		"TileAt": func(d *dice) string {
			grid, point := d.tileGrid(), d.vec(3)
			column, row, ok := d.TileAt(grid, point)
			if !ok {
				d.spoiled = true // so that it does not count as a success
				return ""
			}
			d.wantAccepted("TileAt", ok)
			def, _ := d.BodyDef(grid.Body)
			local := geom.Pose{Position: def.Position, Rotation: d.state(grid.Body).Rotation}.Unapply(point)
			slack := relativeRounding * largest(def.Position, point, grid.Size)
			d.near("x in the tile", local.X, (float64(column)+0.5)*grid.Size.X, math.Abs(grid.Size.X)/2+slack)
			d.near("y in the tile", local.Y, (float64(row)+0.5)*grid.Size.Y, math.Abs(grid.Size.Y)/2+slack)
			return fmt.Sprint(column, row)
		},
		"ContactForce": func(d *dice) string {
			force, torque, ok := d.ContactForce(d.body())
			return fmt.Sprint(force, torque, d.wantAccepted("ContactForce", ok))
		},
		"ShapeContactForce": func(d *dice) string {
			force, torque, ok := d.ShapeContactForce(d.shape())
			return fmt.Sprint(force, torque, d.wantAccepted("ShapeContactForce", ok))
		},
		"Offset": func(d *dice) string {
			from, to := d.spot(), d.spot()
			if offset := d.Offset(from, to); !d.spoiled {
				d.near("the offset's length", offset.Len(), d.shortest(to.Sub(from)).Len(), relativeRounding*largest(from, to))
			}
			return ""
		},
		"Read": func(d *dice) string {
			batch, columns := physics.Batch{Bodies: []physics.Body{d.body(), d.body()}}, physics.Columns(d.Uint32())
			if !d.wantAccepted("Read", d.Read(unlessNil(d, &batch), columns) == nil) {
				columns, batch.Bodies = 0, nil
			}
			return d.checkBatch(&batch, columns)
		},
		"ReadAll": func(d *dice) string {
			batch, columns := physics.Batch{}, physics.Columns(d.Uint32())
			if d.ReadAll(unlessNil(d, &batch), columns); !d.spoiled {
				d.wantCount("bodies read", len(batch.Bodies), d.Stats().Awake+d.Stats().Asleep)
			}
			return d.checkBatch(&batch, columns)
		},
		"Draw": func(d *dice) string {
			var canvas strokes
			options := physics.DrawOptions{View: oneOf(d, geom.AABB{}, d.region()), Bounds: d.oneIn(2), Centers: true, Contacts: true, Joints: true}
			d.Draw(oneOf[physics.Canvas](d, &canvas, &canvas, nil), options)
			return fmt.Sprint(canvas)
		},
	}
}

// finite returns a result as text, which must hold only finite numbers.
func finite(d *dice, method string, result any) string {
	text := fmt.Sprint(result)
	d.wantFinite(method, text)
	return text
}
