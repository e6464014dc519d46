package picture

import (
	"image"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// caption writes lines of text in pictures of one size.
type caption struct {
	face font.Face
	size int // In pixels.
}

func (c *caption) prepare(picture *image.RGBA) {
	if c.face == nil {
		c.size = max(11, max(picture.Rect.Dx(), picture.Rect.Dy())/60)
		// The font is built in and the options are valid, so neither call can fail.
		typeface, _ := opentype.Parse(gomedium.TTF)
		c.face, _ = opentype.NewFace(typeface, &opentype.FaceOptions{Size: float64(c.size), DPI: 72})
	}
}

// paint writes in the top left corner.
func (c *caption) paint(picture *image.RGBA, text string) {
	c.prepare(picture)
	c.paintAt(picture, image.Pt(c.size*2/3, c.size/3), text, markInk)
}

// paintAt writes to the right of a point and below it.
func (c *caption) paintAt(picture *image.RGBA, at image.Point, text string, colour ink) {
	c.prepare(picture)
	pen := font.Drawer{Dst: picture, Src: image.NewUniform(colour.rgba()), Face: c.face, Dot: fixed.P(at.X, at.Y+c.size)}
	pen.DrawString(text)
}

// measure returns the room that a text takes, with a space after it.
func (c *caption) measure(picture *image.RGBA, text string) image.Rectangle {
	c.prepare(picture)
	return image.Rect(0, 0, font.MeasureString(c.face, text+" ").Ceil(), c.size*4/3)
}
