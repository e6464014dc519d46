package picture

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/jostle/jostle/fluid"
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
)

const (
	blobReach      = 1.7  // Spacings over which a particle is spread.
	leastBlobReach = 1.5  // Pixels, so that particles smaller than one still cover them evenly.
	surfaceLevel   = 0.65 // The sum of blobs at the surface. One alone is 1 at its middle, and a liquid about 2.3.
	surfaceGleam   = 0.45 // How much lighter the outermost pixels are.
	mostFoam       = 0.8  // How much lighter the fastest liquid is.
)

// liquidInks are for a fluid's liquids, in turn.
func liquidInks() [4]ink { return [...]ink{0x2a7fd4, 0xd9a030, 0x3fae6a, 0xc2508f} }

// appendLiquidShades gives a palette the colours of liquids, as far as it has room. The first liquid has the most.
func appendLiquidShades(palette color.Palette) color.Palette {
	for i, base := range liquidInks() {
		shades := 5
		if i == 0 {
			shades = 16
		}
		for shade := range shades {
			palette = append(palette, base.toward(markInk, uint8(shade*255/shades)).rgba())
		}
	}
	return palette[:min(len(palette), transparent)]
}

// blobs draws particles as one body of liquid: each is spread as a blob, and liquid is where their sum is high.
type blobs struct {
	sums []blobSum // For each pixel.
}

// blobSum is the weight of the blobs over a pixel, and their colours times their weights.
type blobSum struct{ weight, r, g, b float32 }

// paint draws a fluid. It is lightest at the speed of a fall from the top of the picture, or of crossing it in a second.
func (b *blobs) paint(picture *image.RGBA, c *camera, f *fluid.Fluid, gravity geom.Vec) {
	b.sums = buffer.Sized(b.sums, c.width*c.height)
	clear(b.sums)
	height := float64(c.height) / c.scale
	topSpeed := math.Sqrt(2 * gravity.Len() * height)
	if topSpeed == 0 {
		topSpeed = height
	}
	reach := blobReach * f.Spacing() * c.scale
	spread := max(reach, leastBlobReach)
	strength, inks, p := reach*reach/(spread*spread), liquidInks(), f.Particles()
	for i, liquid := range p.Liquid {
		foam := mostFoam * min(geom.V(p.VX[i], p.VY[i]).Len()/topSpeed, 1)
		b.add(c, c.pixel(geom.V(p.X[i], p.Y[i])), spread, strength, inks[int(liquid)%len(inks)].toward(markInk, uint8(255*foam)).rgba())
	}
	for y := range c.height {
		for x := range c.width {
			b.shade(picture, c, x, y)
		}
	}
}

func (b *blobs) add(c *camera, at geom.Vec, reach, strength float64, colour color.RGBA) {
	if !(at.X > -reach && at.Y > -reach && at.X < float64(c.width)+reach && at.Y < float64(c.height)+reach) {
		return
	}
	span := func(middle float64, size int) (from, to int) {
		return int(max(middle-reach, 0)), int(min(middle+reach+1, float64(size)))
	}
	left, right := span(at.X, c.width)
	top, bottom := span(at.Y, c.height)
	for y := top; y < bottom; y++ {
		for x := left; x < right; x++ {
			if near := 1 - geom.V(float64(x)+0.5, float64(y)+0.5).Sub(at).LenSq()/(reach*reach); near > 0 {
				w, sum := float32(strength*near*near*near), &b.sums[y*c.width+x]
				*sum = blobSum{sum.weight + w, sum.r + w*float32(colour.R), sum.g + w*float32(colour.G), sum.b + w*float32(colour.B)}
			}
		}
	}
}

// shade covers a pixel by its depth under the surface, which the slope of the sums gives.
func (b *blobs) shade(picture *image.RGBA, c *camera, x, y int) {
	sum := b.sums[y*c.width+x]
	if sum.weight == 0 {
		return
	}
	weight := func(x, y int) float64 {
		return float64(b.sums[min(max(y, 0), c.height-1)*c.width+min(max(x, 0), c.width-1)].weight)
	}
	slope := geom.V(weight(x+1, y)-weight(x-1, y), weight(x, y+1)-weight(x, y-1)).Len() / 2
	depth := (float64(sum.weight) - surfaceLevel) / max(slope, 1e-9)
	share := func(x float64) uint8 { return uint8(255 * min(max(x, 0), 1)) }
	cover, gleam, light := share(depth+0.5), share(surfaceGleam*min(1.75-depth, 1)), markInk.rgba()
	pixel := picture.Pix[picture.PixOffset(x, y):]
	blend := func(under uint8, total float32, light uint8) uint8 {
		return mix(under, mix(uint8(total/sum.weight+0.5), light, gleam), cover)
	}
	pixel[0], pixel[1], pixel[2] = blend(pixel[0], sum.r, light.R), blend(pixel[1], sum.g, light.G), blend(pixel[2], sum.b, light.B)
}

// liquidBox returns the box around the particles and the emitters of a fluid, which may be nil, and whether there are any.
func liquidBox(f *fluid.Fluid) (box geom.AABB, some bool) {
	if f == nil {
		return box, false
	}
	if p := f.Particles(); f.Len() > 0 {
		box, some = geom.AABB{Min: geom.V(slices.Min(p.X), slices.Min(p.Y)), Max: geom.V(slices.Max(p.X), slices.Max(p.Y))}.Grow(f.Spacing()/2), true
	}
	for _, nozzle := range f.Emitters() {
		around := geom.AABB{Min: nozzle.Position, Max: nozzle.Position}.Grow(max(nozzle.Width, f.Spacing()))
		if some {
			around = around.Union(box)
		}
		box, some = around, true
	}
	return box, some
}
