package physics

import (
	"github.com/jostle/jostle/internal/tuning"
)

// followsShapes reports whether tolerances come from the shapes.
func (c *Config) followsShapes() bool { return c.UnitsPerMeter == 1 }

// meter guesses how many units make a metre, for the default speeds. Gravity far above Earth's
// means smaller units, such as pixels.
func (c *Config) meter() float64 {
	if c.followsShapes() {
		return max(1, c.Gravity.Len()/tuning.EarthGravity)
	}
	return c.UnitsPerMeter
}
