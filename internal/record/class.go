package record

// Roles is a set of kinds of shape, which package store defines.
type Roles uint16

// NoOwner is the owner of a class that covers the shapes of several bodies.
const NoOwner BodyIndex = -1

// Class is what decides which shapes a shape can meet. The union of several classes meets whatever
// any of them does, so a search can pass over many shapes at once.
type Class struct {
	Layers, Ignore uint64
	Group          int32 // 0 for none, or for several
	Owner          BodyIndex
	Is, Seeks      Roles
	Bonded         bool // a group is positive
}

// Meets is exact for the classes of two shapes. For unions it has no false negatives.
func (c *Class) Meets(other *Class) bool {
	switch {
	case c.Seeks&other.Is == 0 || other.Seeks&c.Is == 0 || c.Owner == other.Owner && c.Owner != NoOwner:
		return false
	case c.Group != 0 && c.Group == other.Group:
		return c.Group > 0
	}
	return c.Layers&^other.Ignore != 0 && other.Layers&^c.Ignore != 0 ||
		c.Bonded && other.Bonded && (c.Group == 0 || other.Group == 0)
}

// Union returns a class that covers both.
func (c *Class) Union(other *Class) Class {
	both := Class{
		Layers: c.Layers | other.Layers, Ignore: c.Ignore & other.Ignore, Owner: NoOwner,
		Is: c.Is | other.Is, Seeks: c.Seeks | other.Seeks, Bonded: c.Bonded || other.Bonded,
	}
	if c.Group == other.Group {
		both.Group = c.Group
	}
	if c.Owner == other.Owner {
		both.Owner = c.Owner
	}
	return both
}
