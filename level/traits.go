package level

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/tuning"
	"github.com/jostle/jostle/physics"
)

// presence says whether something gets shapes.
type presence uint8

const (
	unsaid presence = iota
	present
	absent
)

// surface is what a shape has apart from its geometry. Tiles merge if theirs are equal.
type surface struct {
	friction, restitution, density float64
	sensor                         bool
	oneWay                         geom.Vec // the solid side, with y down; zero if all are
}

// traits are what the properties of a thing, and of all that it inherits from, mean for the world.
type traits struct {
	surface
	kind        physics.Kind
	presence    presence
	hasMaterial bool // the last properties that were applied gave one
}

func defaultTraits() traits {
	return traits{surface: surface{friction: tuning.DefaultFriction, density: 1}, kind: physics.Static}
}

func (s surface) apply(shape physics.ShapeDef) physics.ShapeDef {
	shape = shape.WithFriction(s.friction).WithRestitution(s.restitution).WithDensity(s.density)
	if s.sensor {
		return shape.AsSensor()
	}
	return shape
}

// plainName makes one_way, one-way and OneWay the same.
func plainName(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || r == ' ' {
			return -1
		}
		return r
	}, strings.ToLower(name))
}

// with returns the traits as some properties overrule them. If those say that the thing is not solid, the rest are not
// read, and may mean something else to the game.
func (t traits) with(p Properties) (traits, error) {
	names := slices.Sorted(maps.Keys(p))
	t.hasMaterial = false
	for _, name := range names {
		if plainName(name) != "solid" {
			continue
		}
		on, ok := asBool(p[name])
		if t.presence = present; !ok {
			return t, badProperty(name, p[name], "true or false")
		} else if !on && !asksForSensor(p, names) {
			t.presence = absent
			return t, nil
		}
	}
	for _, name := range names {
		if want := t.set(plainName(name), p[name]); want != "" {
			return t, badProperty(name, p[name], want)
		}
	}
	return t, nil
}

func asksForSensor(p Properties, names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return plainName(name) == "sensor" && p.Bool(name) })
}

func badProperty(name string, value any, want string) error {
	return fmt.Errorf("property %q is %.40q, want %s", name, fmt.Sprint(value), want)
}

// set applies one property. If the value is wrong it returns what is wanted.
func (t *traits) set(name string, value any) (want string) {
	ok, wantsBody := true, false
	text, _ := value.(string)
	switch name {
	case "friction":
		return t.setNumber(&t.friction, value, tuning.MaxValue)
	case "restitution":
		return t.setNumber(&t.restitution, value, 1)
	case "density":
		return t.setNumber(&t.density, value, tuning.MaxValue)
	case "sensor":
		t.sensor, ok = asBool(value)
		wantsBody, want = t.sensor, "true or false"
	case "oneway":
		t.oneWay, ok = directionOf(value)
		wantsBody, want = t.oneWay != geom.Vec{}, "true, false, up, down, left or right"
	case "kind", "bodytype":
		i := slices.Index([]string{"dynamic", "static", "kinematic"}, plainName(text))
		t.kind, ok = [...]physics.Kind{physics.Dynamic, physics.Static, physics.Kinematic}[max(i, 0)], i >= 0
		wantsBody, want = true, `static, kinematic or dynamic (if it means something else, set "solid" to false)`
	}
	if !ok {
		return want
	}
	if wantsBody {
		t.presence = present
	}
	return ""
}

func (t *traits) setNumber(field *float64, value any, most float64) (want string) {
	number, ok := asNumber(value)
	if !ok || !(number >= 0 && number <= most) {
		return fmt.Sprintf("a number from 0 to %g", most)
	}
	*field, t.hasMaterial = number, true
	return ""
}

func directionOf(value any) (geom.Vec, bool) {
	if on, ok := asBool(value); ok && !on {
		return geom.Vec{}, true
	} else if ok {
		value = "up"
	}
	text, _ := value.(string)
	i := slices.Index([]string{"up", "down", "left", "right"}, plainName(text))
	return [...]geom.Vec{{Y: -1}, {Y: 1}, {X: -1}, {X: 1}}[max(i, 0)], i >= 0
}
