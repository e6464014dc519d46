package sleep

import (
	"math"

	"github.com/jostle/jostle/geom"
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

// UpdateTimers updates how long each of a chunk's bodies has been still, and counts those that could sleep.
func (sl *Sleepers) UpdateTimers(chunk int) {
	ready := 0
	c, dt := &sl.store.Env.Columns, sl.store.Env.Dt
	first, end := sl.store.Chunks.Range(chunk)
	still, proxies := c.Still[first:end], sl.store.Proxies.List[sl.store.Proxies.Starts[chunk]:sl.store.Proxies.Starts[chunk+1]]
	vx, vy := c.VX[first:][:len(still)], c.VY[first:][:len(still)]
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
		limit := fastest
		if reach > 0 {
			limit = sl.store.SleepSpeedAt(sl.store.ScaleFor(2 * reach))
		}
		// Being pushed out of an overlap is motion too, though it leaves no velocity.
		if geom.V(vx[i], vy[i]).LenSq() > limit*limit || math.Abs(c.Spin[row])*reach > limit || moved.LenSq() > 4*limit*limit*dt*dt {
			still[i] = 0
			continue
		}
		t, velocity := &sl.trends[c.Body[row]], [3]float64{vx[i], vy[i], c.Spin[row] * reach}
		if still[i] <= 0 {
			*t = trend{velocity: [3]float32{float32(velocity[0]), float32(velocity[1]), float32(velocity[2])}}
		} else {
			t.update(velocity, [3]float64{c.LinearDrag[row], c.LinearDrag[row], c.AngularDrag[row]}, dt, limit)
		}
		still[i] += dt
		ready += num.OneIf(still[i] >= tuning.TimeToSleep && t.seconds < steadyTime)
	}
	sl.chunks[chunk].ready = ready
}

// trend follows a slow body's acceleration. Each triple is along x, along y, and spin times reach.
type trend struct {
	velocity     [3]float32 // after the last step
	acceleration [3]float32 // the greatest since it became steady
	seconds      float32    // for which it has been steady
}

// update takes a slow body's new velocity. The acceleration that it measures leaves out drag, at the given rates.
func (t *trend) update(velocity, drag [3]float64, dt, sleepSpeed float64) {
	var now [3]float32
	var along, sizeSq, peakSq float64
	for i, v := range velocity {
		a, before := (float64(float32(v))-float64(t.velocity[i]))/dt+float64(drag[i]*v), float64(t.acceleration[i])
		along, sizeSq, peakSq = along+float64(a*before), sizeSq+float64(a*a), peakSq+float64(before*before)
		t.velocity[i], now[i] = float32(v), float32(a)
	}
	least, strong := leastAcceleration*sleepSpeed, strongAcceleration*sleepSpeed
	// With a the acceleration and p its peak, a is steady if a·p >= steadyShare |p| max(|p|, |a|). That asks it to keep
	// both its direction and its size. A strong one need keep only its direction: a·p >= steadyShare |p| |a|.
	kept := peakSq * max(peakSq, sizeSq)
	if sizeSq > strong*strong {
		kept = peakSq * sizeSq
	}
	steady := sizeSq > least*least && along > 0 && along*along >= steadyShare*steadyShare*kept
	if t.seconds += float32(dt); !steady {
		t.seconds = 0
	}
	if !steady || sizeSq > peakSq {
		t.acceleration = now
	}
}
