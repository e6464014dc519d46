package physics_test

import (
	"bytes"
	"encoding"
	"encoding/gob"
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/wire/wiretest"
	"github.com/jostle/jostle/physics"
)

// recoded returns a value after each of the encodings, and checks that it is whole and that cut bytes are refused.
func recoded[T any](t *testing.T, value T) (copies [3]T) {
	t.Helper()
	text, err := json.Marshal(value)
	var stream bytes.Buffer
	data, binaryErr := any(value).(encoding.BinaryMarshaler).MarshalBinary()
	decode := any(&copies[2]).(encoding.BinaryUnmarshaler).UnmarshalBinary
	err = errors.Join(err, binaryErr, json.Unmarshal(text, &copies[0]), gob.NewEncoder(&stream).Encode(value), gob.NewDecoder(&stream).Decode(&copies[1]), decode(data))
	if err != nil {
		t.Fatal(err)
	}
	if len(data) > 0 && !errors.Is(decode(data[:len(data)-1]), physics.ErrInvalid) {
		t.Errorf("a %T that is cut short is accepted", value)
	}
	for i, got := range copies {
		if !reflect.DeepEqual(got, value) {
			t.Errorf("encoding %d turns\n%+v into\n%+v", i, value, got)
		}
	}
	return copies
}

func TestHandlesAndOptionalsSurviveEncoding(t *testing.T) {
	f := newWorld(t, physics.Config{})
	f.must(f.Remove(f.at(0, 0)))
	f.steps(3)
	body, region := f.at(0, 0), geom.AABB{Max: v(1, 1)}
	shape, shapeErr := f.AddShape(body, physics.Circle(1))
	joint, jointErr := f.AddJoint(physics.WeldJoint{B: body})
	field, fieldErr := f.AddField(physics.UniformField{})
	sink, sinkErr := f.AddSink(physics.SinkDef{Region: region})
	water, waterErr := f.AddWater(physics.WaterDef{Region: region, Density: 1})
	f.must(errors.Join(shapeErr, jointErr, fieldErr, sinkErr, waterErr))
	recoded(t, body)
	recoded(t, physics.Body{})
	recoded(t, shape)
	recoded(t, joint)
	recoded(t, field)
	recoded(t, sink)
	recoded(t, water)
	recoded(t, f.pairForce(physics.SoftRepulsion{Stiffness: 1}))
	recoded(t, f.emitter(physics.EmitterDef{Region: region, Rate: 1, Shape: physics.Circle(0.1)}))
	recoded(t, physics.Optional{})
	recoded(t, physics.Some(0))
	recoded(t, physics.Some(0.1))

	if text, err := json.Marshal(map[physics.Body]physics.Shape{body: shape}); err != nil || string(text) != `{"body 0/3":"shape 0/1"}` {
		t.Errorf("a map of handles is %s, with %v", text, err)
	}
	for _, text := range []string{`""`, `"shape 0/1"`, `"body 0/2"`, `"body -1/1"`, `"body 4294967295/1"`, `"body 0/1 "`, `"body 1"`, `{}`, `7`} {
		if kept := body; json.Unmarshal([]byte(text), &kept) == nil || kept != body {
			t.Errorf("%s is read as %v", text, kept)
		}
	}
}

func fancyShape() physics.ShapeDef {
	return regular(5, 0.4).Rounded(0.1).OneWay(v(1, 2)).At(v(0.1, 0.5), 0.3).WithDensity(3).WithFriction(0.1).WithRestitution(0.2).
		WithRollingResistance(0.3).WithConveyorSpeed(-1).WithFilter(physics.Filter{Layers: 1<<63 | 1, Ignore: 2, Group: -3}).WithUserData(1<<64 - 1).WithHitEvents()
}

func TestShapeDefsSurviveEncoding(t *testing.T) {
	recoded(t, physics.ShapeDef{})
	recoded(t, fancyShape().AsSensor().WithContactHook())
	for _, s := range specimens(0.7) {
		recoded(t, s.shape)
	}
	if _, err := json.Marshal(physics.Circle(-1)); !errors.Is(err, physics.ErrInvalid) {
		t.Errorf("a mistaken shape gets %v", err)
	}
	good, _ := json.Marshal(physics.Box(2, 2))
	for _, edit := range [][2]string{{`"X":1,"Y":1`, `"X":-3,"Y":0`}, {`"Radius":0`, `"Radius":-1`}, {`"Normals"`, `"N"`}, {`"Points"`, `"P"`}, {`"Density":1`, `"Density":-1`}} {
		var s physics.ShapeDef
		if err := json.Unmarshal([]byte(strings.Replace(string(good), edit[0], edit[1], 1)), &s); err == nil {
			t.Errorf("a shape with %s is accepted", edit[1])
		}
	}
}

// traveller is a character that rides, weighs, pushes, jumps and slides.
func traveller(t reporter) (p *player, tick func(p *player, i int)) {
	p = newPlayer(t, fancyShape())
	p.Up, p.MaxSlope, p.SnapDistance, p.StepHeight, p.Mass, p.PushForce = v(0, 2), physics.Some(0.7), physics.Some(0.2), 0.3, 20, 90
	p.Position.Y = 0.5
	p.Body = p.add(bodyDef{Kind: physics.Kinematic}, roundFigure())
	p.add(bodyDef{Kind: physics.Kinematic, Velocity: v(1, 0), UserData: 5}, slab(-9, -1, 9, 0), physics.Polygon(v(3, 0), v(4, 3), v(5, 0)))
	p.add(bodyDef{Position: v(0, 0.1), Mass: 30}, physics.Box(3, 0.2).WithUserData(6))
	return p, func(p *player, i int) {
		if i%50 == 49 {
			p.Velocity.Y = 4
		}
		p.steer(v(2, 0))
	}
}

func TestADecodedCharacterAndARestoredWorldGoOnWithTheSameBits(t *testing.T) {
	p, tick := traveller(t)
	twin := &player{fixture: newWorld(t, physics.Config{})}
	for i := range 150 {
		twin.Character = recoded(t, p.Character)[i%3]
		p.must(twin.Restore(p.AppendSnapshot(nil)))
		tick(p, i)
		if tick(twin, i); i%2 == 0 {
			p.must(twin.Restore(twin.AppendSnapshot(nil)))
		}
		p.steps(1)
		twin.steps(1)
		e, other := p.Events(), twin.Events()
		if !reflect.DeepEqual(p.Character, twin.Character) || !bytes.Equal(p.AppendSnapshot(nil), twin.AppendSnapshot(nil)) ||
			len(e.Began) != len(other.Began) || len(e.Ended) != len(other.Ended) {
			t.Fatalf("they part at tick %d", i)
		}
	}
}

func TestADamagedCharacterIsRefusedOrHarmless(t *testing.T) {
	p, tick := traveller(t)
	for i := range 40 {
		tick(p, i)
		p.steps(1)
	}
	data, err := p.MarshalBinary()
	p.must(err)
	for i := range data {
		damaged, c := bytes.Clone(data), p.Character
		if damaged[i] ^= 0xC1; !errors.Is(c.UnmarshalBinary(damaged), physics.ErrInvalid) || !reflect.DeepEqual(c, p.Character) {
			t.Fatalf("a change of byte %d is accepted", i)
		}
		if c.UnmarshalBinary(wiretest.Sealed(damaged)) == nil {
			_ = p.MoveCharacter(&c, dt)
		}
	}
	text, err := json.Marshal(p.Character)
	p.must(err)
	text[len(text)-20] ^= 1
	if json.Unmarshal(text, new(physics.Character)) == nil {
		t.Error("damaged memory is accepted")
	}
}
