// Package draft is a map as either editor describes it: in pixels, with y down, and with nothing yet said to be solid.
package draft

import "github.com/jostle/jostle/geom"

// Properties hold a bool, a float64, a string, a []any or a map[string]any under each name.
type Properties = map[string]any

// Map is one map, or one level of a project.
type Map struct {
	Name           string
	Levels         []string
	Size, TileSize geom.Vec
	Properties     Properties
	Layers         []Layer // from the back to the front
}

// Group holds layers.
type Group struct {
	Name, Class string
	Properties  Properties
}

// Layer is a layer of tiles or of objects.
type Layer struct {
	Groups   []*Group // from the outermost; the last is the layer itself
	Offset   geom.Vec // with those of its groups
	TileSize geom.Vec // zero for a layer of objects
	Cells    []Cell   // that are not empty, by row and then by column
	Objects  []Object
}

// Cell is a tile in its place.
type Cell struct {
	Column, Row int32
	Tile        *Tile
	Flip        Flip
}

// Flip mirrors a tile: first along its diagonal, which exchanges x and y, and then the other two ways.
type Flip struct{ Diagonal, X, Y bool }

// Tile is a tile of a tileset, or a value of an IntGrid layer.
type Tile struct {
	ID         int
	Class      string
	Properties Properties
	Size       geom.Vec
	Shapes     []Object // from its top left corner
	Set        *Tileset
}

// Tileset is what its tiles share.
type Tileset struct {
	Group
	Offset     geom.Vec
	Anchor     geom.Vec // of an object that shows one of its tiles
	FitsGrid   bool     // in a layer, its tiles are scaled to the layer's cells
	KeepsRatio bool     // when they are scaled
}

// Form is level.Form, which documents it.
type Form uint8

// The forms.
const (
	Rectangle Form = iota
	Ellipse
	Capsule
	Polygon
	Polyline
	Point
	Text
	TileObject
)

// Object is an object, an entity, or one of a tile's collision shapes.
type Object struct {
	ID, Name, Class string
	Properties      Properties
	Form            Form
	Position, Size  geom.Vec
	Anchor          geom.Vec   // where Position is in its rectangle, from (0, 0) at the top left to (1, 1)
	Degrees         float64    // clockwise, about Position
	Points          []geom.Vec // from Position
	Text            string
	Tile            *Tile
	Flip            Flip
}
