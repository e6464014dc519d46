package level

import (
	"iter"
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/level/internal/draft"
	"github.com/jostle/jostle/physics"
)

// Map is a map, or one level of a project, in the world's units. It belongs to no world, and may be added to many.
type Map struct {
	Name       string    // of the level, or of the file without its extension
	Levels     []string  // all those of an LDtk project
	Bounds     geom.AABB // the map's rectangle, grown to hold all its tiles
	TileSize   physics.Vec
	Properties Properties
	Layers     []Layer  // from the back to the front, without groups and image layers
	Objects    []Object // of all the layers, in their order
}

// Layer is a layer of tiles, or of objects.
type Layer struct {
	Name, Class string
	Path        string     // "group/layer"
	Properties  Properties // with those of its groups

	// Step leads from one column and row to the next. With [Options.YUp] its Y is negative. It is zero for a layer of objects.
	Step physics.Vec

	// Def and Shapes are the body of its tiles. Def.Position is the top left corner of column 0 and row 0.
	Def    physics.BodyDef
	Shapes physics.Pieces

	solid bool // so it gets a body even while it is empty
	cells []draft.Cell
}

// Tile is a tile as the editor has it. Digging does not change it.
type Tile struct {
	Column, Row int
	ID          int // in its tileset, or the value of an IntGrid cell
	Tileset     string
	Class       string
	Properties  Properties // its own, which all its places share

	// A tile is first flipped along its diagonal, which exchanges x and y, and then the other two ways.
	FlipDiagonal, FlipX, FlipY bool
}

// Form says what kind of object the editor shows.
type Form uint8

// The forms. An LDtk entity is a Rectangle.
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

// Object is a Tiled object or an LDtk entity. It has Shapes only if it is solid or a sensor.
type Object struct {
	Name, Class string     // for an entity, both are its identifier
	ID          string     // as the editor shows it; for an entity, its iid
	Layer       string     // the Path of its layer
	Properties  Properties // with those of its class, its tile and its template
	Form        Form

	Position physics.Vec   // the editor's x and y: a corner of most objects, and the pivot of an entity
	Size     physics.Vec   // before it is turned
	Points   []physics.Vec // of a polygon or a polyline, in the world
	Text     string
	Tile     Tile // of a TileObject

	// Def and Shapes are its body. Def.Position is its middle and Def.Angle its angle, also if it has no shapes.
	Def    physics.BodyDef
	Shapes physics.Pieces
}

// Object returns the first object with a name, or false.
func (m *Map) Object(name string) (Object, bool) {
	if i := m.objectIndex(name); i >= 0 {
		return m.Objects[i], true
	}
	return Object{}, false
}

// Layer returns the first layer with a path, or else with a name, or false.
func (m *Map) Layer(name string) (Layer, bool) {
	if i := m.layerIndex(name); i >= 0 {
		return m.Layers[i], true
	}
	return Layer{}, false
}

// sameName takes an accented letter to be the same whether it is one code point or two.
func sameName(a, b string) bool { return a == b || norm.NFC.String(a) == norm.NFC.String(b) }

func (m *Map) objectIndex(name string) int {
	return slices.IndexFunc(m.Objects, func(o Object) bool { return sameName(o.Name, name) })
}

func (m *Map) layerIndex(name string) int {
	if i := slices.IndexFunc(m.Layers, func(l Layer) bool { return sameName(l.Path, name) }); i >= 0 {
		return i
	}
	return slices.IndexFunc(m.Layers, func(l Layer) bool { return sameName(l.Name, name) })
}

// Tile returns the tile at a column and a row, or false if there is none.
func (l Layer) Tile(column, row int) (Tile, bool) {
	at := draft.Cell{Column: int32(column), Row: int32(row)}
	i, found := slices.BinarySearchFunc(l.cells, at, draft.CompareCells)
	if !found || int(at.Column) != column || int(at.Row) != row {
		return Tile{}, false
	}
	return tileOf(l.cells[i]), true
}

// Tiles returns the layer's tiles, row by row from the top.
func (l Layer) Tiles() iter.Seq[Tile] {
	return func(yield func(Tile) bool) {
		for _, c := range l.cells {
			if !yield(tileOf(c)) {
				return
			}
		}
	}
}

func tileOf(c draft.Cell) Tile {
	return Tile{
		Column: int(c.Column), Row: int(c.Row), ID: c.Tile.ID, Tileset: c.Tile.Set.Name, Class: c.Tile.Class, Properties: c.Tile.Properties,
		FlipDiagonal: c.Flip.Diagonal, FlipX: c.Flip.X, FlipY: c.Flip.Y,
	}
}
