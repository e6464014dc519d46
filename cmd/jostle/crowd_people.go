package main

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/scene"
	"github.com/jostle/jostle/study"
)

// peopleFlags say what the people on a plan are like.
type peopleFlags struct {
	Speed          *float64      `placeholder:"V" help:"Free speed in m/s (default: 1.34, with a deviation of 0.2)."`
	SpeedDeviation *float64      `placeholder:"D" help:"Standard deviation of --speed between people (default: 0)."`
	Speeds         *distribution `placeholder:"DIST" help:"Free speeds: uniform:MIN,MAX, normal:MEAN,SD[,MIN,MAX] or lognormal:MEAN,SD[,MIN,MAX]."`
	Ages           ageShares     `placeholder:"GROUP=SHARE,..." help:"Free speeds by RiMEA's groups: under_30, 30_to_50, over_50 and reduced_mobility."`
	Radius         *float64      `placeholder:"R" help:"Radius of a person in metres (default: 0.15)."`
	Radii          *distribution `placeholder:"DIST" help:"Radii in metres, written as for --speeds."`
	Reaction       *distribution `placeholder:"DIST" help:"Seconds before people set off: a number, or written as for --speeds (default: 0)."`
	TimeGap        *float64      `placeholder:"T" help:"Seconds that people keep behind the one ahead, to calibrate flow (default: the model's)."`
}

// apply gives an evacuation its people, and describes them.
func (f *peopleFlags) apply(e *scene.Evacuation) ([]study.Input, error) {
	switch {
	case f.SpeedDeviation != nil && f.Speed == nil:
		return nil, errors.New("--speed-deviation needs --speed")
	case f.Speed != nil && f.Speeds != nil, f.Ages != nil && (f.Speed != nil || f.Speeds != nil):
		return nil, errors.New("--speed, --speeds and --ages each set the speeds, so give only one")
	case f.Radius != nil && f.Radii != nil:
		return nil, errors.New("--radius and --radii both set the radii, so give only one")
	}
	a := &e.Agent
	for _, n := range []struct {
		flag     string
		from, to *float64
	}{
		{"speed", f.Speed, &a.Speed}, {"speeds", f.Speeds.split(&a.Speeds), &a.Speed},
		{"radius", f.Radius, &a.Radius}, {"radii", f.Radii.split(&a.Radii), &a.Radius}, {"time-gap", f.TimeGap, &e.TimeGap},
	} {
		if err := copyPositive(n.flag, n.from, n.to); err != nil {
			return nil, err
		}
	}
	a.SpeedDeviation, a.Delay = valueOr(f.SpeedDeviation, 0), valueOr(f.Reaction.split(&a.Delays), 0)
	for _, group := range slices.Sorted(maps.Keys(f.Ages)) {
		def := *a
		def.Speeds = group.Speeds()
		e.Groups = append(e.Groups, scene.Group{Share: f.Ages[group], Agent: def})
	}
	return f.describe(e), nil
}

// copyPositive refuses a zero, which the library would take for its default.
func copyPositive(flag string, from, to *float64) error {
	if from == nil {
		return nil
	}
	if *to = *from; !(*to > 0) {
		return fmt.Errorf("--%s is %v, want more than 0", flag, *to)
	}
	return nil
}

func (f *peopleFlags) describe(e *scene.Evacuation) []study.Input {
	a := e.Agent
	speed, radius, gap := "normal, mean 1.34 m/s, deviation 0.2", "0.15 m", "the model's default"
	switch {
	case f.Ages != nil:
		speed = f.Ages.String()
	case a.SpeedDeviation != 0:
		speed = describeValue(0, crowd.Distribution{Kind: crowd.Normal, Mean: a.Speed, Deviation: a.SpeedDeviation}, "m/s")
	case f.Speed != nil || f.Speeds != nil:
		speed = describeValue(a.Speed, a.Speeds, "m/s")
	}
	if f.Radius != nil || f.Radii != nil {
		radius = describeValue(a.Radius, a.Radii, "m")
	}
	if f.TimeGap != nil {
		gap = fmt.Sprintf("%g s", e.TimeGap)
	}
	return []study.Input{
		{Name: "Free speed", Value: speed}, {Name: "Radius", Value: radius},
		{Name: "Reaction time", Value: describeValue(a.Delay, a.Delays, "s")}, {Name: "Time gap", Value: gap},
	}
}

// describeValue words a distribution, or the fixed value if there is none.
func describeValue(fixed float64, d crowd.Distribution, unit string) string {
	if d == (crowd.Distribution{}) {
		return fmt.Sprintf("%g %s", fixed, unit)
	}
	if d.Kind == crowd.Uniform {
		return fmt.Sprintf("uniform, %g to %g %s", d.Min, d.Max, unit)
	}
	text := fmt.Sprintf("normal, mean %g %s, deviation %g", d.Mean, unit, d.Deviation)
	if d.Kind == crowd.LogNormal {
		text = "log-" + text
	}
	if d.Max != 0 {
		text += fmt.Sprintf(", within %g to %g", d.Min, d.Max)
	}
	return text
}

// distribution is the value of a flag that is one number for all, or else says how it varies.
type distribution struct {
	fixed   *float64
	varying crowd.Distribution
}

// split stores a distribution that varies, and returns the number of one that does not.
func (d *distribution) split(varying *crowd.Distribution) (fixed *float64) {
	if d == nil {
		return nil
	}
	*varying = d.varying
	return d.fixed
}

func (d *distribution) UnmarshalText(text []byte) error {
	kind, list, varies := strings.Cut(strings.ToLower(string(text)), ":")
	if !varies {
		kind, list = "", kind
	}
	wrong := fmt.Errorf("found %q, want a number, uniform:MIN,MAX, normal:MEAN,SD[,MIN,MAX] or lognormal:MEAN,SD[,MIN,MAX], with no number below 0", text)
	var v []float64
	for word := range strings.SplitSeq(list, ",") {
		number, ok := parseAmount(word)
		if !ok {
			return wrong
		}
		v = append(v, number)
	}
	bell, isBell := map[string]crowd.DistributionKind{"normal": crowd.Normal, "lognormal": crowd.LogNormal}[kind]
	switch {
	case kind == "" && len(v) == 1:
		*d = distribution{fixed: &v[0]}
		return nil
	case kind == "uniform" && len(v) == 2:
		*d = distribution{varying: crowd.Distribution{Kind: crowd.Uniform, Min: v[0], Max: v[1]}}
	case isBell && len(v) == 2 && v[0] > 0:
		*d = distribution{varying: crowd.Distribution{Kind: bell, Mean: v[0], Deviation: v[1]}}
		return nil
	case isBell && len(v) == 4 && v[0] > 0:
		*d = distribution{varying: crowd.Distribution{Kind: bell, Mean: v[0], Deviation: v[1], Min: v[2], Max: v[3]}}
	case isBell && v[0] == 0:
		return fmt.Errorf("in %q, MEAN must be more than 0", text)
	default:
		return wrong
	}
	if d.varying.Min >= d.varying.Max {
		return fmt.Errorf("in %q, MIN must be less than MAX", text)
	}
	if isBell && (v[0] < v[2] || v[0] > v[3]) {
		return fmt.Errorf("in %q, MEAN must lie from MIN to MAX", text)
	}
	return nil
}

// parseAmount reads a finite number that is not negative.
func parseAmount(word string) (float64, bool) {
	v, err := strconv.ParseFloat(strings.TrimSpace(word), 64)
	return v, err == nil && v >= 0 && !math.IsInf(v, 0)
}

// ageShares is the value of --ages.
type ageShares map[crowd.AgeGroup]float64

var ageNames = map[crowd.AgeGroup]string{
	crowd.Under30: "under_30", crowd.From30To50: "30_to_50", crowd.Over50: "over_50", crowd.ReducedMobility: "reduced_mobility",
}

func (s *ageShares) UnmarshalText(text []byte) error {
	groups := map[string]crowd.AgeGroup{}
	for group, name := range ageNames {
		groups[name] = group
	}
	*s = ageShares{}
	for item := range strings.SplitSeq(string(text), ",") {
		name, number, hasShare := strings.Cut(item, "=")
		group, known := groups[strings.ToLower(strings.TrimSpace(name))]
		share, ok := parseAmount(strings.TrimSuffix(number, "%"))
		switch {
		case !known:
			return fmt.Errorf("unknown group %q, want under_30, 30_to_50, over_50 or reduced_mobility", name)
		case (*s)[group] != 0:
			return fmt.Errorf("%s is given twice", name)
		case !hasShare && item == string(text):
			share = 1
		case !ok || share == 0:
			return fmt.Errorf("%s needs a share of more than 0, as in %[1]s=40", name)
		}
		(*s)[group] = share
	}
	return nil
}

func (s ageShares) String() string {
	groups, total := slices.Sorted(maps.Keys(s)), 0.0
	for _, group := range groups {
		total += s[group]
	}
	var parts []string
	for _, group := range groups {
		parts = append(parts, fmt.Sprintf("%.6g%% %s (%s)", 100*s[group]/total, strings.ReplaceAll(ageNames[group], "_", " "), describeValue(0, group.Speeds(), "m/s")))
	}
	return "RiMEA's groups: " + strings.Join(parts, "; ")
}
