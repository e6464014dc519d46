package sleep

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/tuning"
)

// A body may sleep once it has been slow for TimeToSleep, unless it is still accelerating. A body that has
// settled trembles, so the size of its acceleration says little. What tells a slow fall or roll from that is that
// its acceleration keeps its direction and does not die away.
const (
	// steadyTime is how many seconds an acceleration must last to keep a body awake.
	steadyTime = tuning.TimeToSleep / 2
	// steadyShare is how much of its greatest value it must keep along its direction.
	steadyShare = 0.9
	// leastAcceleration, in sleep speeds a second, is too little to count.
	leastAcceleration = 0.004
	// strongAcceleration, in the same unit, counts even while it dies away, as on a pendulum or a pole near upright.
	strongAcceleration = 0.4
)

// UpdateTimers updates how long each of a chunk's bodies has been still, and lists those that could sleep.
func (sl *Sleepers) UpdateTimers(chunk int) {
	state, perDt := &sl.chunks[chunk], 1/sl.store.Env.Dt
	ready, lastReach, lastLimit := buffer.Sized(state.ready, sl.store.Chunks.Size)[:0], 0.0, sl.store.SleepSpeedAt(tuning.MaxValue)
	c, dt := &sl.store.Env.Columns, sl.store.Env.Dt
	first, end := sl.store.Chunks.Range(chunk)
	still, proxies := c.Still[first:end], sl.store.Proxies.List[sl.store.Proxies.Starts[chunk]:sl.store.Proxies.Starts[chunk+1]]
	vx, vy := c.VX[first:][:len(still)], c.VY[first:][:len(still)]
	sensors := sl.store.SensorsOf(chunk)
	next, fastest := 0, sl.store.SleepSpeedAt(tuning.MaxValue) // next is a cursor in proxies
	for i := range still {
		if geom.V(vx[i], vy[i]).LenSq() > fastest*fastest {
			still[i], next = 0, next+1 // assumes one shape, so that a moving body's proxies are not read
			continue
		}
		row := record.Row(first + i)
		// Back the cursor up if that assumption overshot.
		for next = min(next, len(proxies)); next > 0 && proxies[next-1].Row >= row; next-- {
		}
		reach, moved := 0.0, geom.Vec{}
		for ; next < len(proxies) && proxies[next].Row <= row; next++ {
			if p := &proxies[next]; p.Row == row {
				reach, moved = num.Larger(reach, p.Reach), sl.store.Center(row).Sub(p.Center)
			}
		}
		for ; len(sensors) > 0 && sensors[0].Row <= row; sensors = sensors[1:] {
			if p := &sensors[0]; p.Row == row {
				reach, moved = num.Larger(reach, p.Reach), sl.store.Center(row).Sub(p.Center)
			}
		}
		if reach != lastReach && reach > 0 {
			lastReach, lastLimit = reach, sl.store.SleepSpeedAt(sl.store.ScaleFor(2*reach))
		}
		limit := [2]float64{fastest, lastLimit}[num.OneIf(reach > 0)]
		// Being pushed out of an overlap is motion too, though it leaves no velocity.
		if geom.V(vx[i], vy[i]).LenSq() > limit*limit || math.Abs(c.Spin[row])*reach > limit || moved.LenSq() > 4*limit*limit*dt*dt {
			still[i] = 0
			continue
		}
		t, velocity := &sl.trends[c.Body[row]], motion{vx[i], vy[i], c.Spin[row] * reach}
		if still[i] <= 0 {
			*t = trend{}
			velocity.store(&t.velocity)
		} else {
			var drag motion
			if sl.store.Env.HasDragOrGravityScale != 0 {
				drag = motion{float64(c.LinearDrag[row] * velocity.x), float64(c.LinearDrag[row] * velocity.y), float64(c.AngularDrag[row] * velocity.spin)}
			}
			t.update(velocity, drag, dt, perDt, limit)
		}
		still[i] += dt
		if still[i] >= tuning.TimeToSleep && t.seconds < steadyTime {
			ready = append(ready, row)
		}
	}
	state.ready = ready
}

// Accelerates reports whether a slow body's acceleration has been steady for long enough to keep it awake.
func (sl *Sleepers) Accelerates(index record.BodyIndex) bool {
	return int(index) < len(sl.trends) && sl.trends[index].seconds >= steadyTime
}

// trend follows a slow body's acceleration. Each triple is along x, along y, and spin times reach.
type trend struct {
	velocity     [3]float32 // after the last step
	acceleration [3]float32 // the greatest since it became steady
	seconds      float32    // for which it has been steady
}

// update takes a slow body's new velocity, and what drag took from it in a second.
func (t *trend) update(velocity, drag motion, dt, perDt, sleepSpeed float64) {
	last, peak := widen(&t.velocity), widen(&t.acceleration)
	velocity.store(&t.velocity)
	now := widen(&t.velocity)
	a := motion{float64((now.x-last.x)*perDt) + drag.x, float64((now.y-last.y)*perDt) + drag.y, float64((now.spin-last.spin)*perDt) + drag.spin}
	along, sizeSq, peakSq := a.dot(peak), a.dot(a), peak.dot(peak)
	least, strong := leastAcceleration*sleepSpeed, strongAcceleration*sleepSpeed
	// With a the acceleration and p its peak, a is steady if a·p >= steadyShare |p| max(|p|, |a|). That asks it to keep
	// both its direction and its size. A strong one need keep only its direction: a·p >= steadyShare |p| |a|.
	kept := peakSq * sizeSq
	if sizeSq <= strong*strong {
		kept = -min(-kept, -peakSq*peakSq)
	}
	steady := num.OneIf(sizeSq > least*least)&num.OneIf(along > 0)&num.OneIf(along*along >= steadyShare*steadyShare*kept) != 0
	if t.seconds += float32(dt); !steady {
		t.seconds = 0
	}
	if !steady || sizeSq > peakSq {
		a.store(&t.acceleration)
	}
}

// motion is one of a trend's triples.
type motion struct{ x, y, spin float64 }

func widen(kept *[3]float32) motion {
	return motion{float64(kept[0]), float64(kept[1]), float64(kept[2])}
}

func (m motion) store(kept *[3]float32) {
	kept[0], kept[1], kept[2] = float32(m.x), float32(m.y), float32(m.spin)
}

func (m motion) dot(n motion) float64 {
	return float64(m.x*n.x) + float64(m.y*n.y) + float64(m.spin*n.spin)
}
