package store

import (
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
)

// SpeedCap is a body's limits, each 0 for none.
type SpeedCap struct{ Speed, Spin float64 }

// SpeedCaps holds the caps of bodies. It takes no memory until one has a cap.
type SpeedCaps struct {
	byBody []SpeedCap // zero or missing for none
	count  int
}

// Count returns the number of bodies that have a cap.
func (c *SpeedCaps) Count() int { return c.count }

// Of returns a body's cap.
func (c *SpeedCaps) Of(index record.BodyIndex) SpeedCap {
	if int(index) < len(c.byBody) {
		return c.byBody[index]
	}
	return SpeedCap{}
}

// Set gives a body a cap, or takes it away.
func (c *SpeedCaps) Set(index record.BodyIndex, limit SpeedCap) {
	old := c.Of(index)
	if limit == old {
		return
	}
	if had := len(c.byBody); int(index) >= had {
		c.byBody = buffer.Extended(c.byBody, int(index)+1)
		clear(c.byBody[had:])
	}
	c.count += num.OneIf(limit != SpeedCap{}) - num.OneIf(old != SpeedCap{})
	c.byBody[index] = limit
}

// Reset takes every cap away.
func (c *SpeedCaps) Reset() { c.byBody, c.count = c.byBody[:0], 0 }
