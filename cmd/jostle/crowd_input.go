package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/scene"
)

// evacuationFlags describe a floor and the people on it.
type evacuationFlags struct {
	Plan           string   `arg:"" help:"A WKT or GeoJSON file of the walkable area."`
	Unit           string   `placeholder:"U" help:"What the plan is drawn in: m, cm, mm, ft, us-ft or in (default: by its SRID, or metres)."`
	Exit           []string `placeholder:"WKT" sep:"none" help:"A polygon that people leave by; repeat for more (default: the plan's)."`
	Agents         *int     `placeholder:"N" help:"Start N people at random places."`
	Spawn          []string `placeholder:"WKT" sep:"none" help:"A polygon that they start in; repeat for more (default: the plan's, or anywhere)."`
	Positions      string   `placeholder:"FILE" help:"Start people at the columns x and y of a CSV file."`
	Speed          *float64 `placeholder:"V" help:"Free speed in m/s (default: 1.34, with a deviation of 0.2)."`
	SpeedDeviation *float64 `placeholder:"D" help:"Standard deviation of --speed between people (default: 0)."`
	Radius         *float64 `placeholder:"R" help:"Radius of a person in metres (default: 0.15)."`
	Cell           *float64 `placeholder:"C" help:"Cell of the flow field in metres (default: 0.1)."`
}

func (f *evacuationFlags) resolve() (e scene.Evacuation, err error) {
	switch {
	case f.Agents == nil && f.Positions == "":
		return e, errors.New("there is nobody to move: give --agents N or --positions FILE.csv")
	case f.Positions != "" && (f.Agents != nil || f.Spawn != nil):
		return e, errors.New("--positions says where everyone starts, so it cannot go with --agents or --spawn")
	case f.SpeedDeviation != nil && f.Speed == nil:
		return e, errors.New("--speed-deviation needs --speed")
	}
	if err := f.copyNumbers(&e); err != nil {
		return e, err
	}
	readPlan := func(r io.Reader) (scene.Plan, error) { return scene.ReadPlanIn(r, f.Unit) }
	if e.Plan, err = readInput(f.Plan, readPlan); err != nil {
		return e, err
	}
	if e.Plan.Exits, err = areaFlag(e.Plan, "exit", f.Exit, e.Plan.Exits); err != nil {
		return e, err
	}
	if err := e.Plan.CheckScale(); err != nil {
		return e, fmt.Errorf("%s: %w: give --unit mm, cm or m", f.Plan, err)
	}
	if len(e.Plan.Exits) == 0 {
		return e, fmt.Errorf("%s has no exit: give one as --exit 'POLYGON((x y, x y, ...))'", f.Plan)
	}
	if e.Plan.Spawns, err = areaFlag(e.Plan, "spawn", f.Spawn, e.Plan.Spawns); err != nil {
		return e, err
	}
	if f.Positions != "" {
		e.Positions, err = readInput(f.Positions, e.Plan.ReadPositions)
	}
	return e, err
}

// copyNumbers refuses a zero that the library would take for its default.
func (f *evacuationFlags) copyNumbers(e *scene.Evacuation) error {
	for _, n := range []struct {
		flag     string
		from, to *float64
	}{{"speed", f.Speed, &e.Agent.Speed}, {"radius", f.Radius, &e.Agent.Radius}, {"cell", f.Cell, &e.CellSize}} {
		if n.from == nil {
			continue
		}
		if *n.to = *n.from; !(*n.to > 0) {
			return fmt.Errorf("--%s is %v, want more than 0", n.flag, *n.to)
		}
	}
	if f.SpeedDeviation != nil {
		e.Agent.SpeedDeviation = *f.SpeedDeviation
	}
	e.Agents = valueOr(f.Agents, 0)
	return checkMinimums(minimum{"agents", f.Agents, 1})
}

// areaFlag returns the polygons of a flag's values, or the plan's own if it was not given.
func areaFlag(plan scene.Plan, flag string, values []string, own crowd.Area) (crowd.Area, error) {
	if len(values) == 0 {
		return own, nil
	}
	var all crowd.Area
	for i, wkt := range values {
		area, err := plan.ParseArea(wkt)
		if err != nil {
			if len(values) > 1 {
				flag += fmt.Sprintf(" number %d", i+1)
			}
			return nil, fmt.Errorf("--%s: %w", flag, err)
		}
		all = append(all, area...)
	}
	return all, nil
}

func readInput[T any](path string, read func(io.Reader) (T, error)) (content T, err error) {
	file, err := os.Open(path)
	if err == nil {
		content, err = read(file)
		_ = file.Close() // It was only read.
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return content, fmt.Errorf("cannot read %s: %w", path, cause.Err)
	} else if err != nil {
		return content, fmt.Errorf("%s: %w", path, err)
	}
	return content, nil
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}
