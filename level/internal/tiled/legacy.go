package tiled

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Before Tiled 1.2, JSON held tiles and properties in objects, by ID and by name. It now has arrays.

type tileList []tileDef

func (l *tileList) UnmarshalJSON(text []byte) error {
	if text[0] != '{' {
		return within("tiles", json.Unmarshal(text, (*[]tileDef)(l)))
	}
	var byID map[uint32]tileDef
	err := json.Unmarshal(text, &byID)
	for _, id := range slices.Sorted(maps.Keys(byID)) {
		tile := byID[id]
		tile.ID = id
		*l = append(*l, tile)
	}
	return within("tiles", err)
}

type propertyList []propertyDef

func (l *propertyList) UnmarshalJSON(text []byte) error {
	if text[0] != '{' {
		return within("properties", json.Unmarshal(text, (*[]propertyDef)(l)))
	}
	var byName map[string]any
	err := json.Unmarshal(text, &byName)
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		*l = append(*l, propertyDef{Name: name, Value: byName[name], bare: true})
	}
	return within("properties", err)
}

// within words an error in a part that was decoded by itself, whose offset is not one in the file.
func within(key string, err error) error {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("in %q, %q cannot be a JSON %s", key, strings.ToLower(wrong.Field), wrong.Value)
	}
	return err
}

// allTiles returns a tileset's tiles, with the properties that old JSON keeps beside them.
func (def *tilesetDef) allTiles() []tileDef {
	tiles, left := def.Tiles, maps.Clone(def.TileProperties)
	for i := range tiles {
		tiles[i].Properties = append(tiles[i].Properties, left[tiles[i].ID]...)
		delete(left, tiles[i].ID)
	}
	for _, id := range slices.Sorted(maps.Keys(left)) {
		tiles = append(tiles, tileDef{ID: id, Properties: left[id]})
	}
	return tiles
}
