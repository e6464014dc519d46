//go:build linux && (amd64 || arm64) && !purego

package kernel_test

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"testing"
	"unsafe"

	"github.com/jostle/jostle/internal/kernel"
	"github.com/jostle/jostle/internal/record"
)

// lengths is one more than the longest list that a trial takes.
const lengths = 2*record.Width + 2

// envOf returns a random Env whose tables all have one length.
func envOf(length int) *record.Env {
	env := randomEnv(uint64(length))
	env.HasForces, env.HasDragOrGravityScale = 1, 1 // so that every column is read
	for row := range env.Flying {
		env.Flying[row] = 1
	}
	eachSlice(reflect.ValueOf(env).Elem(), func(table reflect.Value) { table.SetLen(length) })
	return env
}

func contentsOf(env *record.Env) string {
	var all []byte
	eachSlice(reflect.ValueOf(env).Elem(), func(table reflect.Value) {
		all = append(all, unsafe.Slice((*byte)(table.UnsafePointer()), table.Len()*int(table.Type().Elem().Size()))...)
	})
	return string(all)
}

func bodyTrials() (trials []trial) {
	for count := range lengths {
		start, slots := envOf(count), make([]record.Slot, count)
		for i := range slots {
			slots[i] = record.Slot((i + count - 1) % count) // the last and the first, in the first group
		}
		for _, field := range reflect.VisibleFields(reflect.TypeFor[kernel.Set]()) {
			if field.Type == reflect.TypeFor[kernel.Bodies]() {
				trials = append(trials, trial{fmt.Sprint(field.Name, " of ", count), func(a *arena, set *kernel.Set) string {
					env := placedStruct(a, start)
					reflect.ValueOf(*set).FieldByIndex(field.Index).Interface().(kernel.Bodies)(env, placed(a, slots))
					return contentsOf(env)
				}})
			}
		}
		for first := range min(count+1, record.Width) {
			trials = append(trials, trial{fmt.Sprint("Fly from ", first, " to ", count), func(a *arena, set *kernel.Set) string {
				env := placedStruct(a, start)
				set.Fly(env, first, count)
				return contentsOf(env)
			}})
		}
	}
	return trials
}

// batchesOf packs constraints, so many to a batch, and repeats the last of each in its idle lanes.
func batchesOf(count, perBatch int, constraint func(i int) (a, b, index int)) (batches []record.Lanes) {
	for first := 0; first < count; first += perBatch {
		batch := record.Lanes{Count: int32(min(perBatch, count-first))}
		for lane := range record.Width {
			a, b, index := constraint(first + min(lane, int(batch.Count)-1))
			batch.A[lane], batch.B[lane], batch.Index[lane] = record.Slot(a), record.Slot(b), int32(index)
		}
		batches = append(batches, batch)
	}
	return batches
}

// constraintTrials also has one constraint to a batch, since kernels look some batches ahead.
func constraintTrials() (trials []trial) {
	for count := range lengths {
		start, last := envOf(2*count), 2*count-1
		for _, batches := range [][]record.Lanes{
			batchesOf(count, record.Width, func(i int) (a, b, index int) { return i, last - i, i + i%2*(last+1-2*i) }),
			batchesOf(count, 1, func(i int) (a, b, index int) { return last - i, i, i + i%2*(last+1-2*i) }),
		} {
			for kind := range record.KindCount {
				for guarded := range 5 {
					name := fmt.Sprint("pass ", guarded, " of kind ", kind, " on ", count, " in ", len(batches), " batches")
					trials = append(trials, trial{name, func(a *arena, set *kernel.Set) string {
						c := set.Constraints[kind]
						env, lanes, data := placedStruct(&arena{placement: onHeap}, start), batches, make([]float64, len(batches)*c.Stride)
						for i, pass := range []kernel.Pass{c.Prepare, c.FindImpacts, c.Solve, c.Relax, c.Store} {
							if i == guarded {
								env, lanes, data = placedStruct(a, env), placed(a, lanes), placed(a, data)
							}
							if pass != nil {
								pass(env, lanes, data)
							}
						}
						return contentsOf(env)
					}})
				}
			}
		}
	}
	return trials
}

func narrowTrials(t *testing.T) (trials []trial) {
	for seed := range 8 * lengths {
		count, start := seed%lengths, newNarrowScene(t, uint64(seed/3)).env
		end := start.Colliders[2*count].First
		start.Colliders, start.Points, start.Normals = start.Colliders[:2*count], start.Points[:end], start.Normals[:end]
		start.LocalManifolds, start.Manifolds, start.ManifoldImpulses = start.LocalManifolds[:count], start.Manifolds[:count], start.ManifoldImpulses[:count]
		turn := seed / lengths
		batches := batchesOf(count, []int{record.Width, 1}[turn/2%2], func(i int) (a, b, index int) { return 2*i + turn%2, 2*i + 1 - turn%2, i })
		add := func(name string, call func(a *arena, set *kernel.Set, env *record.Env, verdicts []float64) string) {
			trials = append(trials, trial{fmt.Sprint(name, " of ", count, " with seed ", seed), func(a *arena, set *kernel.Set) string {
				return call(a, set, placedStruct(&arena{placement: onHeap}, start), make([]float64, len(batches)*record.Width))
			}})
		}
		ask := func(a *arena, pass kernel.Pass, env *record.Env, verdicts []float64) string {
			env, verdicts = placedStruct(a, env), placed(a, verdicts)
			pass(env, placed(a, batches), verdicts)
			result := contentsOf(env)
			for i, batch := range batches {
				result += fmt.Sprint(verdicts[i*record.Width:][:batch.Count])
			}
			return result
		}
		add("Collide", func(a *arena, set *kernel.Set, env *record.Env, verdicts []float64) string {
			return ask(a, set.Collide, env, verdicts)
		})
		add("Reuse", func(a *arena, set *kernel.Set, env *record.Env, verdicts []float64) string {
			set.Collide(env, batches, slices.Clone(verdicts))
			return ask(a, set.Reuse, env, verdicts)
		})
		// Collide works out which corners to read. No pose, and no feature of an old manifold, may lead it astray.
		add("Collide at wild poses", func(a *arena, set *kernel.Set, env *record.Env, verdicts []float64) string {
			for i := range env.Colliders {
				f := &env.Colliders[i]
				*[]*float64{&f.X, &f.Y, &f.Cos, &f.Sin}[(i+turn)%4] = []float64{math.NaN(), math.Inf(1), -1e300}[(i+seed)%3]
				env.LocalManifolds[i/2] = record.LocalManifold{Count: 2, Feature1: math.MaxInt32, Feature2: math.MinInt32}
			}
			ask(a, set.Collide, env, verdicts)
			return "a NaN has no promised bits"
		})
	}
	return trials
}
