package scenefile

import "github.com/jostle/jostle/geom"

type crowdEntry struct {
	location
	Area         area          `key:"area" doc:"Where people can walk. Its edges are walls. WKT in the nested form and GeoJSON features bring exits and spawn zones. By default an open plain."`
	Floors       []floorEntry  `key:"floors" doc:"In place of area: the storeys and landings of a building."`
	Stairs       []stairsEntry `key:"stairs" doc:"The stairs, ramps and escalators between the floors."`
	Routing      routingWord   `key:"routing" doc:"People take the exit that is nearest on foot, or the quickest given the queues."`
	TimeGap      float64       `key:"time_gap" range:"0.1..5" doc:"Seconds that people keep behind the one ahead. A longer gap lowers the flow through doors."`
	CellSize     float64       `key:"cell_size" range:"+" doc:"The grain of the routes. By default it is fine enough to find every passage that the slimmest person fits."`
	RebuildCells int           `key:"rebuild_cells" range:"1.." doc:"Cells of outdated routes that a step works out again. By default 20,000."`
	Exits        []exitEntry   `key:"exits" doc:"Where people leave. They replace those that the plans bring."`
	Doors        []doorEntry   `key:"doors" doc:"Parts of the floor that can be walled off."`
	SlowZones    []zoneEntry   `key:"slow_zones" doc:"Where people walk more slowly, as on rough ground."`
	Lines        []lineEntry   `key:"lines" doc:"Lines that count who crosses them."`
	Goals        []goalEntry   `key:"goals" doc:"Where people go, if not straight to an exit."`
	Agents       []agentsEntry `key:"agents" doc:"The people who are there at the start."`
	Sources      []sourceEntry `key:"sources" doc:"Where people come in."`
}

type routingWord uint8

func (routingWord) words() []string { return []string{"nearest", "quickest"} }

type exitEntry struct {
	location
	Name string `key:"name" doc:"For goals and changes. Exits may share one."`
	floorKey
	Area area `key:"area" need:"*" doc:"Someone leaves when their centre enters it."`
	Shut bool `key:"shut" doc:"It starts walled off, until a change opens it."`
}

type doorEntry struct {
	location
	Name string `key:"name" doc:"For changes."`
	floorKey
	Area area `key:"area" need:"*" doc:"What is walled off while it is shut."`
	Shut bool `key:"shut" doc:"It starts shut. People whom it cuts off wait."`
}

type zoneEntry struct {
	location
	Name string `key:"name" doc:"For changes."`
	floorKey
	Area   area    `key:"area" need:"*" doc:"The zone."`
	Factor float64 `key:"factor" need:"*" range:"0.01..1" doc:"Multiplies the speed of those in it."`
}

type lineEntry struct {
	location
	Name string `key:"name" doc:"Shown with its count."`
	floorKey
	Ends [2]geom.Vec `key:"ends" need:"*" doc:"Across a line that is drawn along +x, forward is toward +y."`
}

type goalType string

func (goalType) words() []string {
	return []string{"exits", "point", "direction", "waypoint", "stand", "wait", "queue", "split"}
}

type goalEntry struct {
	location
	Type      goalType     `key:"type" need:"*" doc:"To leave; to gather at a point; to walk on for ever; to pass a point; to stand still; to wait for a time; to queue at a counter; to take one of several goals."`
	Name      string       `key:"name" need:"*" doc:"For agents, other goals and changes."`
	Exits     []string     `key:"exits" for:"exits" doc:"The exits of which one is taken. By default all."`
	Floor     string       `key:"floor" for:"point waypoint queue" doc:"The floor or flight that it is on. By default the floor that is listed first."`
	Position  geom.Vec     `key:"position" for:"point waypoint" need:"*" doc:"The point."`
	Direction geom.Vec     `key:"direction" for:"direction" need:"*" doc:"The way to walk."`
	Within    float64      `key:"within" for:"waypoint" need:"*" range:"+" doc:"How near is near enough."`
	Seconds   quantity     `key:"seconds" for:"wait" need:"*" range:"0.." doc:"How long each stands where they are."`
	Line      []geom.Vec   `key:"line" for:"queue" need:"*" doc:"Where people line up, from the counter back."`
	Spacing   float64      `key:"spacing" for:"queue" range:"+" doc:"Between places in the line. By default 0.6 m."`
	Service   quantity     `key:"service" for:"queue" need:"*" range:"0.." doc:"Seconds that each spends at the counter."`
	Next      string       `key:"next" for:"waypoint wait queue" doc:"The goal after it. By default any exit."`
	Shares    []shareEntry `key:"shares" for:"split" need:"*" doc:"The goals, and how many take each."`
}

type shareEntry struct {
	location
	Goal  string  `key:"goal" doc:"The name of a goal. By default any exit."`
	Share float64 `key:"share" need:"*" range:"0.." doc:"Its weight. The shares need not add up to 1."`
}

type agentsEntry struct {
	location
	Name      string     `key:"name" doc:"For changes and the CSV."`
	Count     *int       `key:"count" need:"one" range:"0.." doc:"How many are put at random places."`
	Positions []geom.Vec `key:"positions" need:"one" doc:"Where each one is put."`
	Floor     string     `key:"floor" doc:"The floor or flight that they are on. By default the floor that is listed first, or every floor for a count with no area."`
	Area      area       `key:"area" doc:"With count: where. By default the plan's spawn zones, or else anywhere with a route."`
	agentKeys
}

type sourceEntry struct {
	location
	Name string `key:"name" doc:"For changes."`
	floorKey
	Area  area    `key:"area" need:"*" doc:"Where they appear."`
	Rate  float64 `key:"rate" need:"*" range:"0.." doc:"People a second."`
	Limit int     `key:"limit" range:"1.." doc:"People in all. By default there is no end."`
	agentKeys
}

type ageWord uint8

func (ageWord) words() []string {
	return []string{"under_30", "30_to_50", "over_50", "reduced_mobility"}
}

type agentKeys struct {
	Goal           string   `key:"goal" doc:"The name of their goal. By default any exit, if there is one."`
	Radius         quantity `key:"radius" range:"+" doc:"By default 0.15 m."`
	Speed          quantity `key:"speed" range:"+" doc:"Their free speed, or its mean. By default 1.34 m/s, with a deviation of 0.2."`
	SpeedDeviation float64  `key:"speed_deviation" range:"0.." doc:"With a number as speed: its standard deviation."`
	AgeGroup       *ageWord `key:"age_group" doc:"In place of speed: the speeds that RiMEA gives for this group."`
	Delay          quantity `key:"delay" range:"0.." doc:"Seconds before they set off."`
	Push           float64  `key:"push" range:"0..1" doc:"The share of their speed that they keep up with no gap ahead."`
	Mass           float64  `key:"mass" range:"+" doc:"By default that of a disc of density 1."`
	UserData       uint64   `key:"user_data" doc:"A number for the program that loads the scene."`
}
