package sweep

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/candidate"
	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
	"github.com/jostle/jostle/narrowphase"
)

// course is the path, through the rest of the step, of a body that is in an impact zone.
type course struct {
	narrowphase.Sweep          // from since to the end of the step
	since, turned     float64  // a fraction of the step, and the radians turned until then
	deltaV            geom.Vec // what impacts have added to its velocity
	curved            bool     // its solved path had a bend

	row        record.Row
	first, end record.Proxy // its shapes
	diverted   int32        // the number of the last impact that changed it, or 0

	zone zoneIndex
	next courseIndex // in the zone
}

// courseIndex is a place in settlement.courses. It counts from 1, so that 0 is none.
type courseIndex int32

// solvedCourse returns the course that the solver gave a body.
func (sw *Sweeper) solvedCourse(row record.Row) course {
	c, turn := course{row: row}, sw.store.Env.Turn[row]
	c.Sweep = narrowphase.Sweep{LocalCenter: sw.store.BodyAt(row).Center, To: sw.store.Center(row), Rotation: sw.store.Rotation(row).Mul(geom.Rotation(-turn)), Turn: turn}
	if c.first, c.end = sw.store.Proxies.OfRow(row); c.first < c.end {
		c.From, c.Bend = sw.store.Proxies.List[c.first].Center, sw.store.BendOf(&sw.store.Proxies.List[c.first])
	} else {
		c.From = sw.store.StartOf(row)
	}
	c.curved = c.Bend != geom.Vec{}
	return c
}

// restOf returns what is left of a sweep after a fraction of it.
func restOf(s narrowphase.Sweep, after float64) narrowphase.Sweep {
	if after == 0 {
		return s
	}
	left := 1 - after
	s.From = s.From.AddScaled(s.To.Sub(s.From).AddScaled(s.Bend, float64(-left/2)), after)
	if s.Turn != 0 {
		s.Rotation = s.Rotation.Mul(geom.Rotation(float64(s.Turn * after)))
	}
	s.Turn, s.Bend = float64(s.Turn*left), s.Bend.Scale(left*left)
	return s
}

// after returns a course's sweep from a later fraction of the step on.
func (c *course) after(when float64) narrowphase.Sweep {
	if when <= c.since {
		return c.Sweep
	}
	return restOf(c.Sweep, (when-c.since)/(1-c.since))
}

// advance drops the part of a course before a fraction of the step.
func (c *course) advance(when float64) {
	rest := c.after(when)
	c.Sweep, c.since, c.turned = rest, when, c.turned+(c.Turn-rest.Turn)
}

// pathSince returns a shape's present path from a fraction of the step on.
func (sw *Sweeper) pathSince(p *store.Proxy, when float64) store.Path {
	zs := &sw.settling
	if zs.divertedAt(p.Row) == 0 {
		solved := sw.store.CurvedPath(p)
		solved.Sweep = restOf(solved.Sweep, when)
		return solved
	}
	sweep := zs.courses[zs.courseOf[p.Row]].after(when)
	if p.Flags&store.Round != 0 {
		sweep.Turn = 0
	}
	return store.Path{Sweep: sweep, Last: endRotation(&sweep), Convex: sw.store.Convex(&sw.store.Shapes[p.Shape]), Shape: p.Shape, Proxy: p}
}

// roughPathSince returns a swept circle that holds an image of a shape along pathSince, and the shape's turn. It is far
// cheaper to find.
func (sw *Sweeper) roughPathSince(p *store.Proxy, when float64, shift geom.Vec) (circle store.SweptCircle, turn float64) {
	zs := &sw.settling
	var from, to, bend geom.Vec
	if c := &zs.courses[zs.courseOf[p.Row]]; c.diverted == 0 {
		from, to, bend, turn = p.Center, sw.store.Center(p.Row), sw.store.BendOf(p), sw.store.Env.Turn[p.Row]
	} else if from, to, bend, turn = c.From, c.To, c.Bend, c.Turn; when > c.since {
		when = (when - c.since) / (1 - c.since)
	} else {
		when = 0
	}
	return store.SweptCircle{From: from.AddScaled(to.Sub(from), when).Add(shift), To: to.Add(shift), Radius: p.Reach + store.SagOf(bend)}, turn * (1 - when)
}

func endRotation(s *narrowphase.Sweep) geom.Rot {
	if s.Turn == 0 {
		return s.Rotation
	}
	return s.Rotation.Mul(geom.Rotation(s.Turn))
}

// follow makes a body keep its place in a moving frame. It returns the change of velocity, which comes only from
// trading the body's acceleration for the frame's: the velocity of approach is left for the next step's contact.
func (sw *Sweeper) follow(c *course, frame *narrowphase.Sweep) (deltaV geom.Vec) {
	locks := sw.store.LocksAt(c.row)
	if seconds := (1 - c.since) * sw.store.Env.Dt; seconds > 0 {
		deltaV = frame.Bend.Sub(c.Bend).Scale(1 / seconds)
		if math.Abs(frame.Turn) > tuning.CarrierTurn { // the approach turns too, or the shapes might part without a hit
			approach := sw.store.Velocity(c.row).Add(c.deltaV).AddScaled(frame.To.Sub(frame.From), -1/seconds)
			deltaV = deltaV.Add(geom.Rotation(frame.Turn).Apply(approach).Sub(approach))
		}
		deltaV = locks.Free(deltaV)
		c.deltaV = c.deltaV.Add(deltaV)
	}
	c.To, c.Bend, c.Turn = c.From.Add(frame.To.Sub(frame.From)), frame.Bend, 0
	if frame.Turn != 0 {
		arm := sw.store.NearestImage(c.From.Sub(frame.From))
		c.To = c.To.Add(geom.Rotation(frame.Turn).Apply(arm).Sub(arm))
		if sw.store.Env.InvInertia[c.row] != 0 {
			c.Turn = frame.Turn
		}
	}
	c.To, c.Bend = locks.Keep(c.To, c.From), locks.Free(c.Bend)
	return deltaV
}

// finishCourse writes the end of a body's course to its row.
func (sw *Sweeper) finishCourse(c *course, in *zone) {
	env, row := &sw.store.Env, c.row
	velocity := sw.store.Velocity(row).Add(c.deltaV)
	if in.hold == unheld && !in.anchored {
		velocity = velocity.AddScaled(in.reaction, 1/in.mass)
	}
	if pull := sw.store.GravityOn(row); in.hold == heldByFixed && !c.curved && velocity.Dot(pull) > 0 {
		// With no bend to go by, it gives back the speed of the fall h that it has not made: v² - 2gh.
		down, lostWork := pull.Unit(), num.Larger(pull.Dot(sw.store.Center(row).Sub(c.To)), 0)
		speed := velocity.Dot(down)
		velocity = velocity.AddScaled(down, math.Sqrt(num.Larger(float64(speed*speed)-float64(2*lostWork), 0))-speed)
	}
	center := check.CappedVec(c.To)
	velocity = check.CappedVec(sw.store.LocksAt(row).Free(velocity))
	env.X[row], env.Y[row], env.VX[row], env.VY[row] = center.X, center.Y, velocity.X, velocity.Y
	if c.diverted != 0 && (env.Turn[row] != 0 || c.turned+c.Turn != 0) {
		rotation := endRotation(&c.Sweep)
		env.Cos[row], env.Sin[row], env.Turn[row] = rotation.Cos, rotation.Sin, c.turned+c.Turn
	}
}

// divertedBox returns the swept box of any path, such as one that an impact has changed.
func divertedBox(p *store.Path) candidate.SweptBox {
	return candidate.SweptBox{Start: p.Convex.Bounds(p.Start()).Grow(p.Proxy.Swing(p.Turn) + store.SagOf(p.Bend)), Travel: p.Travel()}
}
