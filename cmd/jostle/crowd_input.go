package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/scene"
	"github.com/jostle/jostle/study"
)

// Names of the inputs of a study that more than one place uses.
const (
	routingInput     = "Routing"
	coordinatesInput = "Coordinates"
	noWayOutInput    = "Floor with no way out"
)

// leastShutArea is the least floor with no way out that is reported, in square metres. Less is the corners that nobody fits in.
const leastShutArea = 0.5

// maxInputBytes is past the limit of every reader, so that they report a file that is too large.
const maxInputBytes = 257 << 20

var routings = map[string]struct {
	value crowd.Routing
	about string
}{
	"nearest":  {crowd.Nearest, "to the exit that is nearest on foot"},
	"quickest": {crowd.Quickest, "to the exit that is quickest, given the queues"},
}

// evacuationFlags describe a floor and the people on it.
type evacuationFlags struct {
	Plan      string   `arg:"" help:"A WKT or GeoJSON file of the walkable area, or a scene file that has a crowd."`
	Unit      string   `placeholder:"U" help:"What the plan is drawn in: m, cm, mm, ft, us-ft or in (default: by its SRID, or metres)."`
	Exit      []string `placeholder:"WKT" sep:"none" help:"A polygon that people leave by; repeat for more (default: the plan's)."`
	Agents    *int     `placeholder:"N" help:"Start N people at random places."`
	Spawn     []string `placeholder:"WKT" sep:"none" help:"A polygon that they start in; repeat for more (default: the plan's, or anywhere)."`
	Positions string   `placeholder:"FILE" help:"Start people at the columns x and y of a CSV file."`
	peopleFlags
	Routing *string  `placeholder:"nearest|quickest" enum:"nearest,quickest" help:"Take the exit that is nearest on foot, or quickest given the queues (default: the scene file's, or nearest)."`
	Cell    *float64 `placeholder:"C" help:"Largest cell of the flow field in metres (default: one that finds the plan's passages)."`
}

// resolve returns a study with its scenario, its inputs and its default seed. It reads each file once, so that it may be a pipe.
func (f *evacuationFlags) resolve() (study.Study, error) {
	content, err := readInput(f.Plan, readAll)
	if err != nil {
		return study.Study{}, err
	}
	if isSaved(content) {
		return study.Study{}, fmt.Errorf("%s is a checkpoint or a snapshot, and a study starts its runs afresh: go on with it by jostle run", f.Plan)
	}
	if isSceneFile(content) {
		return f.sceneStudy(content)
	}
	return f.planStudy(content)
}

func (f *evacuationFlags) planStudy(content []byte) (s study.Study, err error) {
	switch {
	case f.Agents == nil && f.Positions == "":
		return s, errors.New("there is nobody to move: give --agents N or --positions FILE.csv")
	case f.Positions != "" && (f.Agents != nil || f.Spawn != nil):
		return s, errors.New("--positions says where everyone starts, so it cannot go with --agents or --spawn")
	}
	routing := routings[valueOr(f.Routing, "nearest")]
	e := scene.Evacuation{Agents: valueOr(f.Agents, 0), Routing: routing.value}
	people, err := f.apply(&e)
	if err = cmp.Or(err, copyPositive("cell", f.Cell, &e.CellSize), checkMinimums(minimum{"agents", f.Agents, 1})); err != nil {
		return s, err
	}
	if e.Plan, err = f.readPlan(content); err != nil {
		return s, err
	}
	starts, err := f.placePeople(&e)
	if err != nil {
		return s, err
	}
	inputs := []study.Input{study.FileInput("Plan", f.Plan, content)}
	if conversion := e.Plan.Conversion(); conversion != "" {
		inputs = append(inputs, study.Input{Name: coordinatesInput, Value: conversion})
	}
	inputs = append(inputs, areaInput("Exits", f.Exit))
	inputs = slices.Concat(inputs, starts, people, []study.Input{{Name: routingInput, Value: routing.about}})
	if f.Cell != nil {
		inputs = append(inputs, study.Input{Name: "Largest cell", Value: fmt.Sprintf("%g m", *f.Cell)})
	}
	return study.Study{Scenario: e, Inputs: inputs, Seed: 1}, nil
}

func (f *evacuationFlags) readPlan(content []byte) (plan scene.Plan, err error) {
	if plan, err = scene.ReadPlanIn(bytes.NewReader(content), f.Unit); err != nil {
		return plan, fmt.Errorf("%s: %w", f.Plan, err)
	}
	if plan.Exits, err = areaFlag(plan, "exit", f.Exit, plan.Exits); err != nil {
		return plan, err
	}
	if err := plan.CheckScale(); err != nil {
		return plan, fmt.Errorf("%s: %w: give --unit mm, cm or m", f.Plan, err)
	}
	if len(plan.Exits) == 0 {
		return plan, fmt.Errorf("%s has no exit: give one as --exit 'POLYGON((x y, x y, ...))'", f.Plan)
	}
	plan.Spawns, err = areaFlag(plan, "spawn", f.Spawn, plan.Spawns)
	return plan, err
}

// placePeople reads the positions if there are any, and describes where people start.
func (f *evacuationFlags) placePeople(e *scene.Evacuation) ([]study.Input, error) {
	if f.Positions != "" {
		content, err := readInput(f.Positions, readAll)
		if err != nil {
			return nil, err
		}
		if e.Positions, err = e.Plan.ReadPositions(bytes.NewReader(content)); err != nil {
			return nil, fmt.Errorf("%s: %w", f.Positions, err)
		}
		return []study.Input{study.FileInput("Positions", f.Positions, content)}, nil
	}
	if len(e.Plan.Spawns) > 0 {
		return []study.Input{{Name: "People", Value: fmt.Sprintf("%d, at random in the spawn zones", e.Agents)}, areaInput("Spawn zones", f.Spawn)}, nil
	}
	shut, err := e.AreaWithNoWayOut()
	if err != nil {
		return nil, f.inUsersTerms(*e, err)
	}
	noWayOut := study.Input{Name: noWayOutInput, Value: "none"}
	if shut >= leastShutArea {
		noWayOut.Value = fmt.Sprintf("about %.0f square metres (%.1f%%), where nobody is placed", shut, 100*shut/e.Plan.Area.Size())
	}
	return []study.Input{{Name: "People", Value: fmt.Sprintf("%d, at random wherever there is a way out", e.Agents)}, noWayOut}, nil
}

func areaInput(name string, values []string) study.Input {
	return study.Input{Name: name, Value: cmp.Or(strings.Join(strings.Fields(strings.Join(values, "; ")), " "), "the plan's own")}
}

func readAll(r io.Reader) ([]byte, error) { return io.ReadAll(io.LimitReader(r, maxInputBytes)) }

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
