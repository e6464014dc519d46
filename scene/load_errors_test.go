package scene

import (
	"errors"
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/physics"
)

func TestMistakesNameTheLineAndTheKey(t *testing.T) {
	const ball = `{"name": "ball", "shapes": [{"circle": 1}]}`
	// Each puts its text on line 2.
	top := func(keys string) string { return `{"bodies": [` + ball + "],\n" + keys + "\n}" }
	body := func(keys string) string { return `{"bodies": [{"shapes": [],` + "\n" + keys + "}]}" }
	shape := func(keys string) string { return `{"bodies": [{"shapes": [{"circle": 1},` + "\n{" + keys + "}]}]}" }
	fill := func(keys string) string { return top(`"fills": [{"body": {"shapes": [{"circle": 1}]}, ` + keys + `}]`) }
	room := func(keys string) string { return top(`"crowd": {"area": [[5, 5], [9, 9]], ` + keys + `}`) }
	for _, c := range []struct{ text, want string }{
		{top(`"gravty": [0, 1]`), `unknown key "gravty": did you mean "gravity"?`},
		{body(`"fixedRotation": true`), `bodies[0]: unknown key "fixedRotation": did you mean "fixed_rotation"?`},
		{body(`"sipn": 1`), `did you mean "spin"?`},
		{body(`"pos": [0, 0]`), `did you mean "position"?`},
		{body(`"colour": 1`), `unknown key "colour": choose from name, kind,`},
		{body(`"shapes": []`), `bodies[0]: the key "shapes" is repeated`},
		{body(`"\u0073hapes": []`), `is repeated`},
		{body(`"kind": "Static"`), `bodies[0].kind: unknown value "Static": did you mean "static"?`},
		{body(`"position": [1, 2, 3]`), `bodies[0].position: found a list of 3, want [x, y]`},
		{body(`"angle": "90"`), `bodies[0].angle: found "90", want a number`},
		{body(`"bullet": null`), `found null, want true or false`},
		{body(`"spin": 1e999`), `bodies[0].spin: found 1e999, want a number from`},
		{body(`"user_data": -1`), `0 or more`},
		{body(`"mass": 1e-99`), `bodies[0].mass: invalid value: BodyDef.Mass is 1e-99`},
		{body(`"velocity": [1, 0], "kind": "static"`), `bodies[0].velocity: invalid value: a static body's velocity`},
		{shape(`"circle": -1`), `bodies[0].shapes[1].circle: found -1, want a number that is above 0`},
		{shape(`"circle": 1, "restitution": 2`), `.restitution: found 2, want a number that is 0 to 1`},
		{shape(`"circle": 1, "layers": [64]`), `.layers[0]: found 64`},
		{shape(`"circle": 1, "box": [1, 1]`), `.box: it cannot stand with "circle"`},
		{shape(`"radius": 1`), `the key "circle" or "box" or`},
		{shape(`"box": [1, 1], "holes": []`), `only an "outline" has holes`},
		{shape(`"capsule": [[0, 0], [1, 0]]`), `needs a "radius"`},
		{shape(`"polygon": [[0, 0], [1, 1], [2, 2]]`), `bodies[0].shapes[1]: degenerate shape: all 3 points are collinear`},
		{top(`"substeps": 2.5`), `substeps: found 2.5, want a whole number`},
		{top(`"substeps": 100000`), `substeps: invalid value`},
		{top(`"dt": 1e-99`), `dt: invalid value`},
		{top(`"bounds": {"min": [0, 0], "max": [1, 1], "min_x": "periodic"}`), `bounds: invalid value: Bounds in X is Periodic on one side`},
		{top(`"view": {"watch": "bal"}`), `view.watch: no body is named "bal": did you mean "ball"?`},
		{top(`"version": 2, "portals": []`), `version: the file is of version 2, and this release reads up to version 1`},
		{top(`"version": 0`), `version: found 0`},
		{top(`"joints": [{"b": "ball"}]`), `joints[0]: the key "type" is missing`},
		{top(`"joints": [{"axis": [1, 0], "b": "ball", "type": "weld"}]`), `the type "weld" has no key "axis"`},
		{top(`"joints": [{"type": "weld", "b": 1}]`), `joints[0].b: there is no body 1`},
		{top(`"joints": [{"type": "weld", "a": 0, "b": "ball"}]`), `the same body`},
		{top(`"joints": [{"type": "revolute", "b": 0, "limit": {"min": 1, "max": 0}}]`), `joints[0].limit: invalid value: Limit.Max is 0`},
		{top(`"changes": [{"type": "remove", "time": 99, "joint": "x"}]`), `changes[0].joint: no joint is named "x"`},
		{top(`"changes": [{"type": "velocity", "time": 1, "body": 0}]`), `"velocity" or "spin"`},
		{top(`"joints": [{"type": "weld", "name": "j", "b": 0}], "changes": [{"type": "target", "time": 99, "joint": "j", "target": 1}]`),
			`a weld joint takes no change of the type "target"`},
		{top(`"changes": [{"type": "kind", "time": 0, "body": 0, "kind": "static"}, {"type": "velocity", "time": 0, "body": 0, "spin": 1}]`),
			`changes[1]`},
		{fill(`"area": [[0, 0], [2, 2]], "count": 2`), `fills[0].count: the area has room for 1 body, not 2`},
		{fill(`"area": [[0, 0], [4, 4]], "count": 5`), `fills[0].count: the area has room for 4 bodies, not 5`},
		{fill(`"area": [[0, 0], [4, 0]], "count": 5`), `fills[0].area: its points enclose nothing`},
		{fill(`"area": "plan.wkt", "count": 5`), `fills[0].area: `},
		{room(`"agents": [{"positions": [[6, 6], [0, 0]]}]`), `crowd.agents[0].positions: at index 1: outside the walkable area`},
		{room(`"agents": [{"count": 999}]`), `crowd.agents[0]`},
		{room(`"goals": [{"type": "waypoint", "name": "a", "position": [6, 6], "within": 1, "next": "a"}]`), `crowd.goals[0].next: the waypoints lead round`},
		{body("\"name\": \"b\xe4lle\""), `save the file as UTF-8`},
		{body("\"mass\":\xa01"), `save the file as UTF-8`},
		{top(`dt: 1`), `dt is not JSON: keys and text go`},
		{top(`"dt": .5`), `.5 is not JSON`},
		{top(`"dt": 1 "sleep": true`), `expecting ',' or '}'`},
		{"{\n\"bodies\": [", `the file ends too soon`},
		{"\n[]", `want an object`},
		{"\n{}", `the key "bodies" is missing`},
	} {
		_, err := course(c.text, 1)
		if failure, ok := errors.AsType[*FileError](err); !ok || !strings.HasPrefix(failure.Error(), "test.json: line 2: ") || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s\n gives %v\n want line 2 and %s", c.text, err, c.want)
		}
	}
}

func TestTheEnginesErrorsShowThrough(t *testing.T) {
	for text, want := range map[string]error{
		`{"bodies": [{"shapes": [{"polygon": []}]}]}`:                                      physics.ErrDegenerate,
		`{"bodies": [], "crowd": {"area": [[0, 0], [1, 1]], "agents": [{"count": 1000}]}}`: crowd.ErrNoRoom,
	} {
		if _, err := course(text, 0); !errors.Is(err, want) {
			t.Errorf("%s gives %v, want %v", text, err, want)
		}
	}
}

type endlessSpaces struct{}

func (endlessSpaces) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = ' '
	}
	return len(p), nil
}

func TestLimitsComeBeforeTheMemoryIsSpent(t *testing.T) {
	fill := func(keys, shapes string) io.Reader {
		return strings.NewReader(`{"bodies": [], "fills": [{` + keys + `, "body": {"shapes": [` + shapes + `]}}]}`)
	}
	const disc = `{"circle": 1},`
	for _, c := range []struct {
		file   io.Reader
		want   string
		mostMB uint64
	}{
		{endlessSpaces{}, "larger than the limit of 32 MB", 100},
		{strings.NewReader(strings.Repeat("[", 1_000_000)), "deeper than the limit of 32", 10},
		{strings.NewReader("[" + strings.Repeat("0,", 2_000_000)), "more values than the limit", 40},
		{fill(`"area": [[0, 0], [1, 1]], "count": 1`, `{"tiles": [`+strings.Repeat(`"",`, 999)+`"`+strings.Repeat("#", 5000)+`"]}`), "it makes 5000000 tiles", 1},
		{fill(`"area": [[0, 0], [1e6, 1e6]], "count": 2e9`, disc), "the limit is 2000000", 1},
		{fill(`"area": [[0, 0], [1e6, 1e6]], "count": 2e6`, disc+disc+disc), "it makes 6000000 shapes", 1},
		{fill(`"area": [[0, 0], [1000, 1000]], "count": 2e6`, disc), "room for 250000 bodies", 1},
		{strings.NewReader(`{"bodies": [], "crowd": {"area": [[0, 0], [400, 400]], "goals": [` +
			strings.Repeat(`{"type": "exits", "name": "a"},`, 99) + `]}}`), "routes may take", 1},
		{fill(`"area": [[0, 0], [1, 1e15]], "count": 1`, disc), "too long to search", 1},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		s, err := Load("big.json", c.file)
		if err == nil {
			_, err = s.Start(Options{Workers: 1})
		}
		runtime.ReadMemStats(&after)
		if spent := (after.TotalAlloc - before.TotalAlloc) >> 20; err == nil || !strings.Contains(err.Error(), c.want) || spent > c.mostMB*allocationScale {
			t.Errorf("got %v after %d MB, want %q within %d MB", err, spent, c.want, c.mostMB)
		}
	}
}
