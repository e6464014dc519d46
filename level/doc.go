// Package level reads maps from the Tiled and LDtk editors, and puts them in a world.
//
// [Load] reads a [Map] from any file system, an embedded one too. [Options] say which layers are solid, and in
// which units the world is. [Map.AddTo] makes the bodies. [Map.Object] finds the places at which to spawn, and
// [Placed.Grid] lets single tiles be dug and filled.
//
// These properties of a layer, a tile or an object have a meaning: solid, sensor, oneway, kind, friction,
// restitution and density. docs/maps.md has the rules.
package level
