package kernel_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/jostle/jostle/internal/kernel"
	"github.com/jostle/jostle/internal/record"
)

const (
	rows    = 24
	standIn = rows // the slot that all static ends share
)

// eachFloat visits every float under a value. Reflection keeps later fields covered.
func eachFloat(v reflect.Value, field string, visit func(field string, x reflect.Value)) {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			eachFloat(v.Field(i), v.Type().Field(i).Name, visit)
		}
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			eachFloat(v.Index(i), field, visit)
		}
	case reflect.Float32, reflect.Float64:
		visit(field, v)
	default:
	}
}

// blankEnv gives every table room for the rows and the stand-in.
func blankEnv() *record.Env {
	env := &record.Env{}
	v := reflect.ValueOf(env).Elem()
	for _, field := range reflect.VisibleFields(v.Type()) {
		if field.Type.Kind() == reflect.Slice {
			v.FieldByIndex(field.Index).Set(reflect.MakeSlice(field.Type, rows+1, rows+1))
		}
	}
	return env
}

// randomEnv mixes in zeros of both signs and ties, where vector and scalar code tend to differ.
func randomEnv(seed uint64) *record.Env {
	env, random := blankEnv(), rand.New(rand.NewPCG(seed, 1))
	eachFloat(reflect.ValueOf(env).Elem(), "", func(field string, v reflect.Value) {
		x := random.NormFloat64() * math.Pow(10, float64(random.IntN(4)-2))
		if random.IntN(4) == 0 {
			x = []float64{0, math.Copysign(0, -1), 1, -1}[random.IntN(4)]
		}
		switch field {
		case "InvMass", "Radius":
			x = math.Abs(x) + 0.1
		case "InvInertia", "LinearDrag", "AngularDrag", "Friction", "RootFriction", "Rolling", "Threshold",
			"RestThreshold", "Load", "PeakLoad", "Scale", "GivenScale", "ScalePerRadius", "BriskShare", "Rate", "WarmScale", "Normal", "Normal1", "Normal2", "MaxForce", "MaxMotorForce":
			x = math.Abs(x)
		case "Restitution", "MassScale", "Leak", "KeepLinear", "KeepSpin", "Rigid":
			x = min(math.Abs(x), 1)
		case "Flying", "HasForces", "HasDragOrGravityScale":
			x = float64(random.IntN(2))
		case "Gap2":
			x = []float64{x, x, record.NoPoint}[random.IntN(3)]
		}
		v.SetFloat(x)
	})
	env.Substeps, env.H = 1+random.Int64N(4), 0.001+0.02*random.Float64()
	env.Dt, env.InvH = env.H*float64(env.Substeps), 1/env.H
	env.PeriodX, env.InvPeriodX, env.PeriodY, env.InvPeriodY = 0, 0, 0, 0
	if random.IntN(2) == 0 {
		env.PeriodX, env.InvPeriodX, env.PeriodY, env.InvPeriodY = 5, 0.2, 8, 0.125
	}
	env.InvMass[random.IntN(rows)] = 0 // a kinematic body
	env.Motions[standIn], env.Drives[standIn] = record.Motion{}, record.Drive{KeepLinear: 1, KeepSpin: 1}
	return env
}

// twins holds the same state for the fastest kernels and for the portable ones.
type twins struct {
	t    *rapid.T
	envs [2]*record.Env
}

func drawTwins(t *rapid.T) (twins, *rand.Rand) {
	seed := rapid.Uint64().Draw(t, "seed")
	return twins{t, [2]*record.Env{randomEnv(seed), randomEnv(seed)}}, rand.New(rand.NewPCG(seed, 2))
}

// agree runs a kernel of both sets and compares every bit of the results.
func (w twins) agree(name string, run func(side int, set *kernel.Set, env *record.Env)) {
	var want []float64
	run(0, kernel.Portable(), w.envs[0])
	eachFloat(reflect.ValueOf(*w.envs[0]), "", func(_ string, x reflect.Value) { want = append(want, x.Float()) })
	run(1, kernel.Fastest(), w.envs[1])
	eachFloat(reflect.ValueOf(*w.envs[1]), "", func(field string, x reflect.Value) {
		if got := x.Float(); math.Float64bits(got) != math.Float64bits(want[0]) || math.IsNaN(got) {
			w.t.Fatalf("after %s a %s is %v, and %v from the portable kernel", name, field, got, want[0])
		}
		want = want[1:]
	})
}

func TestBodyKernelsMatchPortable(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w, random := drawTwins(t)
		var slots []record.Slot
		for _, row := range random.Perm(rows)[:rapid.IntRange(0, 3*record.Width+1).Draw(t, "slots")] {
			slots = append(slots, record.Slot(row))
		}
		for _, field := range reflect.VisibleFields(reflect.TypeFor[kernel.Set]()) {
			if field.Type == reflect.TypeFor[kernel.Bodies]() {
				w.agree(field.Name, func(_ int, set *kernel.Set, env *record.Env) {
					reflect.ValueOf(*set).FieldByIndex(field.Index).Interface().(kernel.Bodies)(env, slots)
				})
			}
		}
		first := rapid.IntRange(0, 8).Draw(t, "first")
		end := first + rapid.IntRange(0, 3*record.Width+1).Draw(t, "rows")
		w.agree("Fly", func(_ int, set *kernel.Set, env *record.Env) { set.Fly(env, first, end) })
	})
}

// drawBatches keeps the rules of record.Lanes. Disc kinds join only dynamic bodies.
func drawBatches(t *rapid.T, random *rand.Rand, kind record.Kind) []record.Lanes {
	batches, indices := make([]record.Lanes, rapid.IntRange(0, 5).Draw(t, "batches")), random.Perm(rows)
	for i := range batches {
		b, bodies := &batches[i], random.Perm(rows)
		b.Count = rapid.Int32Range(1, record.Width).Draw(t, "count")
		for lane := range int32(record.Width) {
			if lane >= b.Count {
				b.A[lane], b.B[lane], b.Index[lane] = b.A[lane-1], b.B[lane-1], b.Index[lane-1]
				continue
			}
			b.A[lane], b.B[lane] = record.Slot(bodies[2*lane]), record.Slot(bodies[2*lane+1])
			b.Index[lane], indices = int32(indices[0]), indices[1:]
			if end := random.IntN(4); end < 2 && kind != record.DiscContact && kind != record.BouncyDiscContact {
				[]*[record.Width]record.Slot{&b.A, &b.B}[end][lane] = standIn
			}
		}
	}
	return batches
}

func TestConstraintKernelsMatchPortable(t *testing.T) {
	for kind := range record.KindCount {
		t.Run(fmt.Sprint("kind ", kind), rapid.MakeCheck(func(t *rapid.T) {
			w, random := drawTwins(t)
			batches := drawBatches(t, random, kind)
			var data [2][]float64
			pass := func(name string) {
				w.agree(name, func(side int, set *kernel.Set, env *record.Env) {
					c := set.Constraints[kind]
					if data[side] == nil { // with rubbish in it, as an earlier task leaves
						data[side] = make([]float64, len(batches)*c.Stride)
						for i := range data[side] {
							data[side][i] = random.NormFloat64()
						}
					}
					if run := reflect.ValueOf(c).FieldByName(name).Interface().(kernel.Pass); run != nil {
						run(env, batches, data[side])
					}
				})
			}
			pass("Prepare")
			for range 2 {
				pass("FindImpacts")
				for i := 0; i < len(batches) && kernel.Portable().Constraints[kind].FindImpacts != nil; i++ {
					at := i*len(data[0])/len(batches) + record.ClosingField
					if a, b := data[0][at:][:batches[i].Count], data[1][at:][:batches[i].Count]; !slices.Equal(a, b) {
						t.Fatalf("the impacts are %v and %v", a, b)
					}
				}
				pass("Solve")
				w.agree("Drift", func(_ int, set *kernel.Set, env *record.Env) {
					for slot := range record.Slot(rows) {
						set.Drift(env, []record.Slot{slot})
					}
				})
				pass("Relax")
			}
			pass("Store")
		}))
	}
}

// flown returns the bodies after one free step of a second, in a single substep.
func flown(set *kernel.Set, prepare func(env *record.Env, row int)) *record.Env {
	env := blankEnv()
	env.Substeps, env.Dt, env.H, env.InvH, env.HasDragOrGravityScale = 1, 1, 1, 1, 1
	for row := range rows {
		env.Flying[row], env.InvMass[row], env.Cos[row] = 1, 1, 1
		prepare(env, row)
	}
	set.Fly(env, 0, rows)
	return env
}

func TestDragIsExponential(t *testing.T) {
	for _, set := range []*kernel.Set{kernel.Portable(), kernel.Fastest()} {
		env := flown(set, func(env *record.Env, row int) { env.VX[row], env.LinearDrag[row] = 1, float64(row)/(rows-1) })
		for row, got := range env.VX[:rows] {
			if want := math.Exp(-env.LinearDrag[row]); !(math.Abs(got-want) <= 2e-6) || row == 0 && got != 1 {
				t.Errorf("%s: drag %v leaves %v, want %v", set.Name, env.LinearDrag[row], got, want)
			}
		}
	}
}

func TestRotationHoldsForAnyAngle(t *testing.T) {
	for _, set := range []*kernel.Set{kernel.Portable(), kernel.Fastest()} {
		env := flown(set, func(env *record.Env, row int) { env.Spin[row] = math.Pow(float64(row-rows/2), 3) / 8.6 })
		for row, angle := range env.Spin[:rows] {
			if sin, cos := math.Sincos(angle); !(math.Hypot(env.Cos[row]-cos, env.Sin[row]-sin) <= 1e-12) {
				t.Errorf("%s: a turn of %v gives (%v, %v), want (%v, %v)", set.Name, angle, env.Cos[row], env.Sin[row], cos, sin)
			}
		}
	}
}

// TestMain fixes the properties' seed, unless the command line sets another.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}
