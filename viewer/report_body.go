package viewer

import (
	"cmp"
	"fmt"
	"math/bits"
	"reflect"
	"slices"
	"strings"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

func (v *sight) reportBody(r *report, body physics.Body) {
	def, alive := v.world.BodyDef(body)
	if !alive {
		return
	}
	state, _ := v.world.State(body)
	mass, _ := v.world.Mass(body)
	r.Kind, r.Body = strings.ToLower(def.Kind.String())+" body", body.Index()
	v.locate(r, state.Pose().Apply(mass.Center))
	rows := []row{{Label: "Handle", Value: body.String()}, {Label: "User data", Value: fmt.Sprint(def.UserData)}}
	if def.Kind == physics.Dynamic {
		inertia := figure(mass.Inertia) + v.unit("kg m²")
		if mass.Inertia == 0 {
			inertia = "infinite: no torque turns it"
		}
		rows = append(rows, row{Label: "Mass", Value: figure(mass.Mass) + v.unit("kg")}, row{Label: "Inertia", Value: inertia})
	}
	rows = append(rows, row{Label: "Position", Value: pair(state.Position) + v.unit("m")}, row{Label: "Angle", Value: measure(state.Angle()) + " rad"})
	if def.Kind != physics.Static {
		rows = append(rows,
			row{Label: "Velocity", Value: pair(state.Velocity) + v.unit("m/s")},
			row{Label: "Speed", Value: v.speed(state.Velocity.Len())},
			row{Label: "Spin", Value: measure(state.Spin) + " rad/s"})
	}
	v.reportAgent(r, body)
	r.add("Body", rows...)
	r.add("Sleep", v.whyAwake(body))
	v.reportContacts(r, body)
	v.reportJoints(r, body)
	v.reportShapes(r, body)
	r.add("Settings", settings("", reflect.ValueOf(def), "Kind", "Position", "Angle", "Velocity", "Spin", "Mass", "Asleep", "UserData")...)
}

func (v *sight) reportAgent(r *report, body physics.Body) {
	if v.crowd == nil {
		return
	}
	agent, is := v.crowd.Agent(body)
	if !is {
		return
	}
	r.Kind = "agent"
	doing := "walking"
	if agent.Settled {
		doing = "has arrived"
	} else if agent.Waiting {
		doing = "waiting"
	} else if agent.Goal == 0 {
		doing = "standing"
	}
	rows := []row{{Label: "State", Value: doing}, {Label: "Free speed", Value: v.speed(agent.Speed)}, {Label: "Radius", Value: figure(agent.Radius) + v.unit("m")}}
	if floors := v.crowd.Floors(); len(floors) > 1 {
		floor := v.crowd.Locate(agent.Position).Floor
		rows = append(rows, row{Label: "Floor", Value: cmp.Or(floors[floor].Name, fmt.Sprint(floor))})
	}
	r.add("Agent", rows...)

	legs := v.crowd.Route(body)
	rows = nil
	for _, leg := range legs {
		length, words := 0.0, leg.About
		for _, path := range leg.Paths {
			for i := 1; i < len(path); i++ {
				length += path[i].Sub(path[i-1]).Len()
			}
		}
		if length > 0 {
			words += fmt.Sprintf(" (%.1f%s)", length, v.unit("m"))
			r.Drawn = append(r.Drawn, newRegion(routeKind, "", v.session.origin, thinned(leg.Paths)...))
		}
		rows = append(rows, row{Label: fmt.Sprint("Goal ", leg.Goal), Value: words})
	}
	r.add("Route", abridged(rows, len(rows))...)
}

// thinned drops the points at which paths go straight on.
func thinned(paths [][]geom.Vec) [][]geom.Vec {
	const leastTurn = 0.02 // radians
	for k, path := range paths {
		kept := 1
		for i := 1; i < len(path); i++ {
			if i == len(path)-1 || path[i].Sub(path[kept-1]).Unit().Sub(path[i+1].Sub(path[i]).Unit()).Len() > leastTurn {
				path[kept], kept = path[i], kept+1
			}
		}
		paths[k] = path[:kept]
	}
	return paths
}

// push is a force on the inspected thing.
type push struct {
	at, force geom.Vec
	from      physics.Body
	friction  float64
}

func (v *sight) reportContacts(r *report, body physics.Body) {
	var pushes []push
	var total geom.Vec
	perDt := 0.0
	if v.in.Dt > 0 {
		perDt = 1 / v.in.Dt
	}
	for c := range v.world.Contacts(body) {
		force := c.Normal.Scale(c.NormalImpulse).AddScaled(c.Normal.Perp(), c.TangentImpulse).Scale(-perDt)
		at := c.Points[0].Add(c.Points[max(c.PointCount-1, 0)]).Scale(0.5)
		pushes, total = append(pushes, push{at, force, c.B.Body, max(c.TangentImpulse, -c.TangentImpulse) * perDt}), total.Add(force)
	}
	count := len(pushes)
	slices.SortStableFunc(pushes, func(a, b push) int { return cmp.Compare(b.force.LenSq(), a.force.LenSq()) })
	pushes = pushes[:min(count, mostRows)]
	v.drawForces(r, pushes)
	var rows []row
	for _, p := range pushes {
		from, value := thing{body: p.from}, v.force(p.force.Len())
		if p.friction > p.force.Len()/100 {
			value += fmt.Sprintf(", friction %.3g", p.friction)
		}
		rows = append(rows, row{Label: v.session.labelOf(from), Value: value, Link: from})
	}
	if rows = abridged(rows, count); count > 0 {
		rows = append(rows, row{Label: "Sum along x, y", Value: v.forcePair(total)})
	}
	if v.fluid != nil {
		if force, _ := v.fluid.ForceOn(body); force != (geom.Vec{}) {
			rows = append(rows, row{Label: "Fluid along x, y", Value: v.forcePair(force)})
		}
	}
	if wet, _ := v.world.Immersion(body); wet.Share > 0 {
		rows = append(rows, row{Label: "Under water", Value: fmt.Sprintf("%.0f%%", 100*wet.Share)})
	}
	if len(rows) == 0 {
		rows = []row{{Label: "It touches nothing."}}
	}
	r.add("Contacts", rows...)
}

// drawForces adds an arrow for each force: a point, and a vector of which the longest has length 1.
func (v *sight) drawForces(r *report, pushes []push) {
	for _, p := range pushes {
		if most := pushes[0].force.Len(); most > 0 {
			arrow := newRegion(forceKind, "", v.session.origin, []geom.Vec{p.at})
			arrow.Arrow = &[2]float64{p.force.X / most, p.force.Y / most}
			r.Drawn = append(r.Drawn, arrow)
		}
	}
}

func (v *sight) reportJoints(r *report, body physics.Body) {
	var rows []row
	count := 0
	for joint := range v.world.JointsOf(body) {
		if count++; count <= mostRows {
			state, _ := v.world.JointState(joint)
			def, _ := v.world.JointDef(joint)
			t := thing{joint: joint}
			rows = append(rows, row{Label: cmp.Or(v.session.nameOf(t), jointKind(def)), Value: v.force(state.Force.Len()), Link: t})
		}
	}
	r.add("Joints", abridged(rows, count)...)
}

// reportShapes gives one section to all the shapes that differ only in geometry, as the pieces of a level do.
func (v *sight) reportShapes(r *report, body physics.Body) {
	const mostKinds = 4
	var kinds []physics.ShapeInfo
	var counts [mostKinds + 1]int // The last is of all other kinds.
	for shape := range v.world.Shapes(body) {
		info, _ := v.world.ShapeInfo(shape)
		at := slices.Index(kinds, info)
		if at < 0 {
			if at = len(kinds); at < mostKinds {
				kinds = append(kinds, info)
			}
		}
		counts[at]++
	}
	for i, info := range kinds {
		m, title := info.Material, "Shape"
		rows := []row{{Label: "Density", Value: figure(m.Density)}, {Label: "Friction", Value: figure(m.Friction)}, {Label: "Restitution", Value: figure(m.Restitution)}}
		rows = append(rows, settings("", reflect.ValueOf(m), "Density", "Friction", "Restitution")...)
		rows = append(rows,
			row{Label: "On layers", Value: layers(cmp.Or(info.Filter.Layers, 1))},
			row{Label: "Ignores layers", Value: layers(info.Filter.Ignore)},
			row{Label: "Group", Value: fmt.Sprint(info.Filter.Group)})
		if counts[i] > 1 {
			title = fmt.Sprint(counts[i], " shapes")
		}
		r.add(title, append(rows, settings("", reflect.ValueOf(info), "Body", "Material", "Filter")...)...)
	}
	if others := counts[mostKinds]; others > 0 {
		r.add("Other shapes", row{Label: fmt.Sprintf("There are %d more.", others)})
	}
}

// layers lists the bits that are set, or those that are not if they are fewer.
func layers(mask uint64) string {
	switch count := bits.OnesCount64(mask); {
	case count == 0:
		return "none"
	case count == 64:
		return "all"
	case count > 32:
		return "all but " + layers(^mask)
	}
	var numbers []string
	for ; mask != 0; mask &= mask - 1 {
		numbers = append(numbers, fmt.Sprint(bits.TrailingZeros64(mask)))
	}
	if len(numbers) == 1 {
		return "bit " + numbers[0]
	}
	return "bits " + strings.Join(numbers, ", ")
}
