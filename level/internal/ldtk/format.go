package ldtk

// JSON matches names without regard to case, so only those with underscores need a tag.

type project struct {
	DefaultGridSize float64
	Defs            *definitions
	Levels          []levelDef
	Worlds          []struct {
		Identifier string
		Levels     []levelDef
	}
}

type definitions struct {
	Layers []struct {
		UID           int
		IntGridValues []struct {
			Value      int // from LDtk 0.8; before that, the place in the list
			Identifier string
		}
	}
	Entities []entityDef
	Tilesets []struct {
		UID        int
		Identifier string
		EnumTags   []struct {
			EnumValueID string
			TileIDs     []int
		}
	}
}

// entityDef has what the instances of old projects lack.
type entityDef struct {
	UID                           int
	Width, Height, PivotX, PivotY float64
}

type levelDef struct {
	Identifier      string
	PxWid, PxHei    float64
	ExternalRelPath string
	FieldInstances  []field
	LayerInstances  []layerDef
}

type layerDef struct {
	Identifier string  `json:"__identifier"`
	Type       string  `json:"__type"`
	Columns    int     `json:"__cWid"`
	Rows       int     `json:"__cHei"`
	GridSize   float64 `json:"__gridSize"`
	OffsetX    float64 `json:"__pxTotalOffsetX"`
	OffsetY    float64 `json:"__pxTotalOffsetY"`
	TilesetUID int     `json:"__tilesetDefUid"`

	LayerDefUID               int
	IntGridCSV                []int
	IntGrid                   []struct{ CoordID, V int } // before LDtk 0.8
	GridTiles, AutoLayerTiles []tileDef
	EntityInstances           []entity
}

type tileDef struct {
	Px   [2]float64
	T, F int // its ID and its flips
}

type entity struct {
	Identifier     string      `json:"__identifier"`
	Pivot          *[2]float64 `json:"__pivot"`
	IID            string
	DefUID         int
	Px             [2]float64
	Width, Height  float64
	FieldInstances []field
}

type field struct {
	Identifier string `json:"__identifier"`
	Value      any    `json:"__value"`
}
