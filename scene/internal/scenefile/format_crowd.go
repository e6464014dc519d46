package scenefile

import "github.com/jostle/jostle/geom"

type crowdEntry struct {
	location
	Area         area          `key:"area" doc:"Where people can walk. Its edges are walls. WKT in the nested form brings exits and spawn zones. By default an open plain."`
	CellSize     float64       `key:"cell_size" range:"+" doc:"The grain of the routes. By default 0.1 m."`
	RebuildCells int           `key:"rebuild_cells" range:"1.." doc:"Cells of outdated routes that a step works out again. By default 20,000."`
	Exits        []exitEntry   `key:"exits" doc:"Where people leave. They replace those of a nested plan."`
	Doors        []doorEntry   `key:"doors" doc:"Parts of the floor that can be walled off."`
	SlowZones    []zoneEntry   `key:"slow_zones" doc:"Where people walk more slowly, as on stairs."`
	Lines        []lineEntry   `key:"lines" doc:"Lines that count who crosses them."`
	Goals        []goalEntry   `key:"goals" doc:"Where people go, if not to the nearest exit."`
	Agents       []agentsEntry `key:"agents" doc:"The people who are there at the start."`
	Sources      []sourceEntry `key:"sources" doc:"Where people come in."`
}

type exitEntry struct {
	location
	Name string `key:"name" doc:"For goals. Exits may share one."`
	Area area   `key:"area" need:"*" doc:"Someone leaves when their centre enters it."`
}

type doorEntry struct {
	location
	Name string `key:"name" doc:"For changes."`
	Area area   `key:"area" need:"*" doc:"What is walled off while it is shut."`
	Shut bool   `key:"shut" doc:"It starts shut. People whom it cuts off wait."`
}

type zoneEntry struct {
	location
	Area   area    `key:"area" need:"*" doc:"The zone."`
	Factor float64 `key:"factor" need:"*" range:"0.01..1" doc:"Multiplies the speed of those in it."`
}

type lineEntry struct {
	location
	Name string      `key:"name" doc:"Shown with its count."`
	Ends [2]geom.Vec `key:"ends" need:"*" doc:"Across a line that is drawn along +x, forward is toward +y."`
}

type goalType string

func (goalType) words() []string { return []string{"exits", "point", "direction", "waypoint", "stand"} }

type goalEntry struct {
	location
	Type      goalType `key:"type" need:"*" doc:"To leave; to gather at a point; to walk on for ever; to pass a point; to stand still."`
	Name      string   `key:"name" need:"*" doc:"For agents, waypoints and changes."`
	Exits     []string `key:"exits" for:"exits" doc:"The exits of which the nearest is taken. By default all."`
	Position  geom.Vec `key:"position" for:"point waypoint" need:"*" doc:"The point."`
	Direction geom.Vec `key:"direction" for:"direction" need:"*" doc:"The way to walk."`
	Within    float64  `key:"within" for:"waypoint" need:"*" range:"+" doc:"How near is near enough."`
	Next      string   `key:"next" for:"waypoint" doc:"The goal after it. By default the nearest exit."`
}

type agentsEntry struct {
	location
	Name      string     `key:"name" doc:"For changes and the CSV."`
	Count     *int       `key:"count" need:"one" range:"0.." doc:"How many are put at random places."`
	Positions []geom.Vec `key:"positions" need:"one" doc:"Where each one is put."`
	Area      area       `key:"area" doc:"With count: where. By default the plan's spawn zones, or else anywhere with a route."`
	agentKeys
}

type sourceEntry struct {
	location
	Name  string  `key:"name" doc:"For changes."`
	Area  area    `key:"area" need:"*" doc:"Where they appear."`
	Rate  float64 `key:"rate" need:"*" range:"0.." doc:"People a second."`
	Limit int     `key:"limit" range:"1.." doc:"People in all. By default there is no end."`
	agentKeys
}

type agentKeys struct {
	Goal           string  `key:"goal" doc:"The name of their goal. By default the nearest exit, if there is one."`
	Radius         float64 `key:"radius" range:"+" doc:"By default 0.15 m."`
	Speed          float64 `key:"speed" range:"+" doc:"Their mean free speed. By default 1.34 m/s, with a deviation of 0.2."`
	SpeedDeviation float64 `key:"speed_deviation" range:"0.." doc:"With speed: its standard deviation."`
	Delay          float64 `key:"delay" range:"0.." doc:"Seconds before they set off."`
	Push           float64 `key:"push" range:"0..1" doc:"The share of their speed that they keep up with no gap ahead."`
	Mass           float64 `key:"mass" range:"+" doc:"By default that of a disc of density 1."`
	UserData       uint64  `key:"user_data" doc:"A number for the program that loads the scene."`
}
