//go:build linux && (amd64 || arm64) && !purego

package kernel_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"

	"github.com/jostle/jostle/internal/kernel"
	"github.com/jostle/jostle/internal/record"
)

// randomFluid has some groups of particles, most of which are in reach of each other.
func randomFluid(groups int, seed uint64) *record.Fluid {
	random, env := rand.New(rand.NewPCG(seed, 9)), &record.Fluid{}
	particles := groups * record.Width
	s := &env.Shared
	for _, column := range []struct {
		values *[]float32
		most   float32
	}{
		{&s.CoarseX, record.LinkReach}, {&s.CoarseY, record.LinkReach}, {&s.FineX, 0.01}, {&s.FineY, 0.01}, {&s.VX, record.MostSharedSpeed}, {&s.VY, record.MostSharedSpeed},
		{&s.Pressure, record.MostSharedPressure}, {&s.Viscosity, 1}, {&s.WallX, 1}, {&s.WallY, -1},
	} {
		for range particles {
			*column.values = append(*column.values, float32(random.IntN(9))/8*random.Float32()*column.most)
		}
	}
	for i := 0; i < particles; i += 2 {
		s.WallX[i], s.WallY[i] = -1, 1
	}
	env.ListReachSq = 20
	for _, field := range reflect.VisibleFields(reflect.TypeFor[record.Fluid]()) {
		switch value := reflect.ValueOf(env).Elem().FieldByIndex(field.Index).Addr().Interface().(type) {
		case *float64:
			*value = 0.2 + random.Float64()
		case *[]float64:
			for range particles {
				*value = append(*value, float64(random.IntN(9))/8*random.Float64()-0.2) // some are equal
			}
		}
	}
	for range groups {
		env.Counts = append(env.Counts, 1+random.Int32N(9))
		for range env.Counts[len(env.Counts)-1] {
			var link record.Link
			for lane := range record.Width {
				link[lane] = [2]int32{int32(random.Uint32()), int32(random.Uint32())}
			}
			env.Neighbors, env.Links = append(env.Neighbors, random.Int32N(int32(particles/2))), append(env.Links, link)
		}
	}
	return env
}

func fluidTrials() (trials []trial) {
	for seed := range 12 {
		groups := seed % 4
		start := randomFluid(groups, uint64(seed))
		for _, field := range reflect.VisibleFields(reflect.TypeFor[kernel.Set]()) {
			if field.Type != reflect.TypeFor[kernel.Particles]() {
				continue
			}
			trials = append(trials, trial{fmt.Sprint(field.Name, " of ", groups, " groups"), func(a *arena, set *kernel.Set) string {
				env := placedStruct(a, start)
				reflect.ValueOf(*set).FieldByIndex(field.Index).Interface().(kernel.Particles)(env, 0, groups*record.Width)
				listed := int32(0)
				for _, count := range env.Counts {
					listed += count
				}
				env.Neighbors = env.Neighbors[:listed]
				return fmt.Sprintf("%x", *env)
			}})
		}
	}
	return trials
}
