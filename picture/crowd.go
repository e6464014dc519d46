package picture

import (
	"image"
	"math"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/geom"
)

const exitOpacity = 150

// paintFloor shades where agents could walk in the first frame, and the exits. It adds a building's stairs and names.
func (p *painter) paintFloor(people *crowd.Crowd, metre float64) {
	if p.floor != nil {
		copy(p.image.Pix, p.floor.Pix)
		return
	}
	for y := range p.height {
		for x := range p.width {
			at := p.point(geom.V(float64(x)+0.5, float64(y)+0.5))
			if _, exit := people.ExitAt(at); exit {
				p.image.SetRGBA(x, y, floorInk.toward(exitInk, exitOpacity).rgba())
			} else if people.Walkable(at) {
				p.image.SetRGBA(x, y, floorInk.rgba())
			}
		}
	}
	p.paintStairs(people, metre)
	p.paintFloorNames(people)
	p.floor = image.NewRGBA(p.image.Rect)
	copy(p.floor.Pix, p.image.Pix)
}

// trails are the paths that a crowd has walked. They are drawn in the last frame, whose floor is often empty.
type trails struct {
	walked []float32 // The length of path in each pixel, in pixels.
	agents []crowd.Agent
}

// extend adds each agent's last dt seconds.
func (t *trails) extend(c *camera, people *crowd.Crowd, dt float64) {
	if t.walked == nil {
		t.walked = make([]float32, c.width*c.height)
	}
	t.agents = people.AppendAgents(t.agents[:0])
	for _, agent := range t.agents {
		to := c.pixel(agent.Position)
		path := c.pixel(agent.Position.AddScaled(agent.Velocity, -dt)).Sub(to)
		samples := min(math.Ceil(path.Len()), maxSide)
		for i := 0.0; i < samples; i++ {
			t.splat(c, to.AddScaled(path, i/samples), path.Len()/samples)
		}
	}
}

// splat shares a length between the four pixels around a point.
func (t *trails) splat(c *camera, at geom.Vec, length float64) {
	at = at.Sub(geom.V(0.5, 0.5))
	if !(at.X >= 0 && at.Y >= 0 && at.X < float64(c.width-1) && at.Y < float64(c.height-1)) {
		return
	}
	x, y := int(at.X), int(at.Y)
	right, low := at.X-float64(x), at.Y-float64(y)
	walked := t.walked[y*c.width+x:]
	walked[0] += float32(length * (1 - right) * (1 - low))
	walked[1] += float32(length * right * (1 - low))
	walked[c.width] += float32(length * (1 - right) * low)
	walked[c.width+1] += float32(length * right * low)
}

func (t *trails) paint(picture *image.RGBA) {
	const half = 4 // Paths over a pixel that make it half as bright as it can be.
	paint := trailInk.rgba()
	for i, walked := range t.walked {
		share, pixel := uint8(200*walked/(walked+half)), picture.Pix[4*i:]
		pixel[0], pixel[1], pixel[2] = mix(pixel[0], paint.R, share), mix(pixel[1], paint.G, share), mix(pixel[2], paint.B, share)
	}
}
