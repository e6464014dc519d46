package picture

import (
	"bytes"
	"compress/lzw"
	"encoding/binary"
	"image"
	"image/color"
	"io"
	"math"
	"slices"

	"github.com/jostle/jostle/scene"
)

// Times in a GIF's hundredths of a second.
const (
	leastDelay = 2   // Browsers stretch a shorter one to 10.
	usualDelay = 3   // The least between frames, unless the caller says how often to take them.
	lastDelay  = 100 // The end stays in sight for a moment before the animation starts again.
)

// transparent is the palette's index for a pixel that is as in the frame before.
const transparent = 255

// GIF streams an animation that plays in real time. Its memory does not grow with the number of frames:
// the palette is fixed, and a frame is written once the next one tells how long it lasts.
type GIF struct {
	out     io.Writer
	size    Size
	gap     float64 // The least time between frames.
	painter *painter

	palette color.Palette
	nearest []uint8 // The palette's index, plus 1, for each colour of 18 bits that has been met.

	shown, next *image.Paletted
	step        int     // Of the last frame.
	time        float64 // Likewise.
	pending     []byte  // That frame, encoded, less its delay.

	packer lzw.Writer
	packed bytes.Buffer
}

// NewGIF returns a writer of an animation to w. It keeps about 30 of the frames that it is given for a
// second, or with everyFrame as many as a GIF can play, which is 50.
func NewGIF(w io.Writer, size Size, everyFrame bool) *GIF {
	g := &GIF{out: w, size: size, gap: usualDelay, palette: gifPalette(), nearest: make([]uint8, 1<<18)}
	if everyFrame {
		g.gap = leastDelay
	}
	return g
}

func hundredths(sim *scene.Simulation) float64 {
	return float64(100 * sim.Setup.Dt * float64(sim.Steps()))
}

// WriteFrame adds the simulation as it is now, unless that is too soon after the last frame.
func (g *GIF) WriteFrame(sim *scene.Simulation) error {
	if g.painter != nil && hundredths(sim)-g.time < g.gap-1e-6 {
		return nil
	}
	return g.add(sim)
}

// Finish ends the animation with the simulation as it is now.
func (g *GIF) Finish(sim *scene.Simulation) error {
	if g.painter == nil || sim.Steps() != g.step {
		if err := g.add(sim); err != nil {
			return err
		}
	}
	g.pending = append(g.pending, ';')
	return g.flush(lastDelay)
}

func (g *GIF) add(sim *scene.Simulation) (err error) {
	now := hundredths(sim)
	if g.painter == nil {
		g.painter = newPainter(sim, g.size)
		err = g.begin(g.painter.image.Rect)
	} else {
		err = g.flush(math.Round(now) - math.Round(g.time)) // Rounding the ends lets no error add up.
	}
	if err != nil {
		return err
	}
	g.step, g.time = sim.Steps(), now
	g.quantise(g.painter.paint(sim, nil))
	return g.encode(g.changed())
}

func (g *GIF) begin(screen image.Rectangle) error {
	g.shown, g.next = image.NewPaletted(screen, g.palette), image.NewPaletted(screen, g.palette)
	for i := range g.shown.Pix {
		g.shown.Pix[i] = transparent
	}
	head := appendWords([]byte("GIF89a"), screen.Dx(), screen.Dy())
	head = append(head, 0xf7, 0, 0) // A global table of 256 colours follows.
	for _, colour := range g.palette {
		r, green, b, _ := colour.RGBA()
		head = append(head, byte(r>>8), byte(green>>8), byte(b>>8))
	}
	_, err := g.out.Write(append(head, "!\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"...)) // Loop for ever.
	return err
}

func appendWords(b []byte, words ...int) []byte {
	for _, word := range words {
		b = binary.LittleEndian.AppendUint16(b, uint16(word))
	}
	return b
}

func (g *GIF) quantise(picture *image.RGBA) {
	for i := range g.next.Pix {
		p := picture.Pix[4*i : 4*i+3]
		known := &g.nearest[int(p[0]>>2)<<12|int(p[1]>>2)<<6|int(p[2]>>2)]
		if *known == 0 {
			*known = 1 + uint8(g.palette[:transparent].Index(color.RGBA{p[0]&^3 | 2, p[1]&^3 | 2, p[2]&^3 | 2, 255}))
		}
		g.next.Pix[i] = *known - 1
	}
}

// changed brings g.shown up to date, leaves only the differences in g.next, and returns the box around them.
func (g *GIF) changed() image.Rectangle {
	var box image.Rectangle
	width := g.next.Stride
	for y := range g.next.Rect.Dy() {
		next, shown := g.next.Pix[y*width:][:width], g.shown.Pix[y*width:][:width]
		first, last := width, -1
		for x, index := range next {
			if index == shown[x] {
				next[x] = transparent
			} else {
				shown[x], first, last = index, min(first, x), x
			}
		}
		if last >= 0 {
			box = box.Union(image.Rect(first, y, last+1, y+1))
		}
	}
	if box.Empty() {
		return image.Rect(0, 0, 1, 1)
	}
	return box
}

func (g *GIF) encode(box image.Rectangle) error {
	g.packed.Reset()
	g.packer.Reset(&g.packed, lzw.LSB, 8)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		if _, err := g.packer.Write(g.next.Pix[g.next.PixOffset(box.Min.X, y):][:box.Dx()]); err != nil {
			return err
		}
	}
	if err := g.packer.Close(); err != nil {
		return err
	}
	g.pending = appendWords(append(g.pending[:0], ','), box.Min.X, box.Min.Y, box.Dx(), box.Dy())
	g.pending = append(g.pending, 0, 8) // No table of its own, and codes for 8 bits.
	for block := range slices.Chunk(g.packed.Bytes(), 255) {
		g.pending = append(append(g.pending, byte(len(block))), block...)
	}
	g.pending = append(g.pending, 0)
	return nil
}

// flush writes the pending frame, to be laid over the one before.
func (g *GIF) flush(delay float64) error {
	control := appendWords([]byte("!\xf9\x04\x05"), int(min(max(delay, leastDelay), math.MaxUint16)))
	if _, err := g.out.Write(append(control, transparent, 0)); err != nil {
		return err
	}
	_, err := g.out.Write(g.pending)
	return err
}
