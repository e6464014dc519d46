package tiled

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"strconv"
	"strings"

	"github.com/jostle/jostle/geom"
)

// These types read both formats. JSON matches names without regard to case, so most need only a tag for XML.
// XMLName and Type say what a file or a layer is, each in its format.

type mapFile struct {
	XMLName     xml.Name     `json:"-"`
	Type        string       `xml:"-"`
	Orientation string       `xml:"orientation,attr"`
	Infinite    bool         `xml:"infinite,attr"`
	Width       int          `xml:"width,attr"`
	Height      int          `xml:"height,attr"`
	TileWidth   float64      `xml:"tilewidth,attr"`
	TileHeight  float64      `xml:"tileheight,attr"`
	Properties  propertyList `xml:"properties>property"`
	Tilesets    []tilesetDef `xml:"tileset"`
	Layers      []layerDef   `xml:",any"`
}

type layerDef struct {
	XMLName    xml.Name     `json:"-"`
	Type       string       `xml:"-"`
	Name       string       `xml:"name,attr"`
	Class      string       `xml:"class,attr"`
	OffsetX    float64      `xml:"offsetx,attr"`
	OffsetY    float64      `xml:"offsety,attr"`
	Properties propertyList `xml:"properties>property"`
	Objects    []objectDef  `xml:"object"`
	Layers     []layerDef   `xml:",any"`

	X           int        `xml:"x,attr"`
	Y           int        `xml:"y,attr"`
	Width       *int       `xml:"width,attr"`
	Height      *int       `xml:"height,attr"`
	Data        tileData   `xml:"data"`
	Encoding    string     `xml:"-"`
	Compression string     `xml:"-"`
	Chunks      []chunkDef `xml:"-"`
}

// tileData is a layer's tiles. JSON has only the payload here, and the rest in the layer.
type tileData struct {
	Encoding    string     `xml:"encoding,attr"`
	Compression string     `xml:"compression,attr"`
	Chunks      []chunkDef `xml:"chunk"`
	payload
}

type chunkDef struct {
	X      int      `xml:"x,attr"`
	Y      int      `xml:"y,attr"`
	Width  int      `xml:"width,attr"`
	Height int      `xml:"height,attr"`
	Data   tileData `xml:"-"`
	payload
}

type payload struct {
	Text  string `xml:",chardata" json:"-"`
	Tiles []struct {
		GID uint32 `xml:"gid,attr"`
	} `xml:"tile" json:"-"`
}

// UnmarshalJSON keeps an array as the text between its brackets, which is CSV.
func (d *tileData) UnmarshalJSON(text []byte) error {
	if text[0] == '[' {
		d.Encoding, d.Text = "csv", string(text[1:len(text)-1])
		return nil
	}
	d.Encoding = "base64"
	if json.Unmarshal(text, &d.Text) != nil {
		return fmt.Errorf(`a layer's "data" is %.20q, want an array or a string`, text)
	}
	return nil
}

type tilesetDef struct {
	XMLName         xml.Name     `json:"-"`
	Type            string       `xml:"-"`
	FirstGID        uint32       `xml:"firstgid,attr"`
	Source          string       `xml:"source,attr"`
	Name            string       `xml:"name,attr"`
	Class           string       `xml:"class,attr"`
	TileWidth       float64      `xml:"tilewidth,attr"`
	TileHeight      float64      `xml:"tileheight,attr"`
	ObjectAlignment string       `xml:"objectalignment,attr"`
	TileRenderSize  string       `xml:"tilerendersize,attr"`
	FillMode        string       `xml:"fillmode,attr"`
	Properties      propertyList `xml:"properties>property"`
	Tiles           tileList     `xml:"tile"`
	TileOffset      struct {
		X float64 `xml:"x,attr"`
		Y float64 `xml:"y,attr"`
	} `xml:"tileoffset"`
	TileProperties map[uint32]propertyList `xml:"-"` // before Tiled 1.2
}

type tileDef struct {
	ID          uint32       `xml:"id,attr"`
	Type        string       `xml:"type,attr"`
	Class       string       `xml:"class,attr"` // in place of Type, in Tiled 1.9
	Width       float64      `xml:"width,attr"`
	Height      float64      `xml:"height,attr"`
	ImageWidth  float64      `xml:"-"`
	ImageHeight float64      `xml:"-"`
	Properties  propertyList `xml:"properties>property"`
	ObjectGroup layerDef     `xml:"objectgroup"`
	Image       struct {
		Width  float64 `xml:"width,attr"`
		Height float64 `xml:"height,attr"`
	} `xml:"image" json:"-"`
}

// objectDef has a pointer for its rotation, since 0 overrules a template's.
type objectDef struct {
	ID         int          `xml:"id,attr"`
	Template   string       `xml:"template,attr"`
	Name       string       `xml:"name,attr"`
	Type       string       `xml:"type,attr"`
	Class      string       `xml:"class,attr"`
	X          float64      `xml:"x,attr"`
	Y          float64      `xml:"y,attr"`
	Width      float64      `xml:"width,attr"`
	Height     float64      `xml:"height,attr"`
	Rotation   *float64     `xml:"rotation,attr"`
	GID        uint32       `xml:"gid,attr"`
	Properties propertyList `xml:"properties>property"`
	Ellipse    mark         `xml:"ellipse"`
	Capsule    mark         `xml:"capsule"`
	Point      mark         `xml:"point"`
	Polygon    pointList    `xml:"polygon"`
	Polyline   pointList    `xml:"polyline"`
	Text       *struct {
		Text string `xml:",chardata"`
	} `xml:"text"`
}

type templateFile struct {
	XMLName xml.Name    `json:"-"`
	Type    string      `xml:"-"`
	Tileset *tilesetDef `xml:"tileset"`
	Object  *objectDef  `xml:"object"`
}

// mark is an empty element in XML, and a boolean in JSON.
type mark bool

func (m *mark) UnmarshalXML(d *xml.Decoder, _ xml.StartElement) error {
	*m = true
	return d.Skip()
}

// pointList is an attribute "x,y x,y" in XML, and an array of objects in JSON.
type pointList []geom.Vec

func (l *pointList) UnmarshalXML(d *xml.Decoder, start xml.StartElement) error {
	var element struct {
		Points string `xml:"points,attr"`
	}
	if err := d.DecodeElement(&element, &start); err != nil {
		return err
	}
	*l = pointList{}
	for pair := range strings.FieldsSeq(element.Points) {
		left, right, _ := strings.Cut(pair, ",")
		x, errX := strconv.ParseFloat(left, 64)
		y, errY := strconv.ParseFloat(right, 64)
		if errX != nil || errY != nil {
			return fmt.Errorf("a point is %.40q, want x,y", pair)
		}
		*l = append(*l, geom.V(x, y))
	}
	return nil
}
