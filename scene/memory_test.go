package scene

import (
	"math"
	"reflect"
	"testing"

	"github.com/jostle/jostle/physics"
)

// rounded loses its fraction in JSON.
type rounded float64

func (rounded) MarshalJSON() ([]byte, error) { return []byte("1"), nil }

func TestAVariableThatJSONWouldChangeIsRefused(t *testing.T) {
	type hidden struct{ count int }
	type tagged struct {
		Count int `json:"-"`
	}
	type Left struct{ Count int }
	type Right struct{ Count int }
	type clash struct {
		Left
		Right
	}
	type tree struct {
		Branches []tree
		Leaf     hidden
	}
	for _, pointer := range []any{
		&[]hidden{{1}}, &[1]tagged{{1}}, &clash{Left{1}, Right{2}}, &tree{Leaf: hidden{1}},
		&[]rounded{1.5}, &[]string{"\xff"}, &[]any{1}, &[]float64{math.NaN()},
	} {
		if text, err := encodeVariable(pointer); err == nil {
			t.Errorf("a %T was stored as %s", pointer, text)
		}
	}
}

func TestNumbersAndHandlesAreNotReadBack(t *testing.T) {
	type unit struct {
		Body  physics.Body
		Shape physics.Shape
		Joint physics.Joint
		Path  []physics.Vec
		Ammo  [2]uint64
		Score int
		Alive bool
	}
	var units []unit
	start(t, sceneOf(func(sim *Simulation) {
		body := sim.Add("", physics.BodyDef{}, physics.Circle(1))
		for shape := range sim.World.Shapes(body) {
			path := []physics.Vec{physics.V(0.1, -1e-300)}
			units = []unit{{body, shape, sim.AddJoint(physics.RevoluteJoint{B: body}), path, [2]uint64{math.MaxUint64}, -7, true}, {}}
		}
	}), Options{})
	text, err := encodeVariable(&units)
	if err != nil || !isPlain(reflect.TypeOf(units), nil) {
		t.Fatalf("it is not plain, or failed: %v", err)
	}
	if twin, err := decodeVariable(&units, text); err != nil || len(units) == 0 || !reflect.DeepEqual(twin.Interface(), &units) {
		t.Errorf("%s came back as %v, with the error %v", text, twin, err)
	}
}
