package study_test

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/study"
)

func TestJoinedJobsAreOneStudy(t *testing.T) {
	for _, limit := range []float64{8, 100} {
		job := func(seed uint64, runs int, path string) *study.Result {
			return run(t, study.Study{
				Scenario: room(25), Seed: seed, Runs: runs, MaxSeconds: physics.Some(limit), Inputs: []study.Input{study.FileInput("Plan", path, []byte("same"))},
			})
		}
		whole := job(1, 4, "room.wkt")
		a, b, c := jsonOf(t, job(4, 0, "copy.wkt")), jsonOf(t, job(1, 2, "scratch/room.wkt")), jsonOf(t, job(3, 1, "copy.wkt"))
		wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(a + b + c)
		for _, text := range []string{a + b + c, "\ufeff\r\n" + c + strings.TrimSpace(a) + b, "[" + b + "," + a + "]" + c, wide} {
			parts, err := study.Read(strings.NewReader(text))
			if err != nil {
				t.Fatal(err)
			}
			joined, err := study.Join(parts...)
			if err != nil {
				t.Fatal(err)
			}
			if !reflect.DeepEqual(joined, whole) || reportOf(t, joined) != reportOf(t, whole) {
				t.Errorf("with a limit of %v s, joined\n%s\nwant\n%s", limit, jsonOf(t, joined), jsonOf(t, whole))
			}
		}
	}
}

func TestJoinNamesTheCause(t *testing.T) {
	job := func(seed uint64) *study.Result {
		return run(t, study.Study{Scenario: room(2), Seed: seed, Inputs: []study.Input{study.FileInput("Plan", "a.wkt", nil), {Name: "People", Value: "2"}}})
	}
	for want, change := range map[string]func(*study.Result){
		"both hold seed 1":                 func(r *study.Result) { r.Runs[0].Seed = 1 },
		"different versions":               func(r *study.Result) { r.Version = "v0.0.1" },
		`"a.wkt" (SHA-256 e3b0c44298fc)`:   func(r *study.Result) { r.Inputs[0] = study.FileInput("Plan", "a.wkt", []byte("edited")) },
		`"People" is "2" in one and "3"`:   func(r *study.Result) { r.Inputs[1].Value = "3" },
		`"Door" is not given in one and "`: func(r *study.Result) { r.Inputs = append(r.Inputs, study.Input{Name: "Door", Value: "shut"}) },
		"floors or exits differ":           func(r *study.Result) { r.Plan.Exits[0].Outline[0][0][0] -= 0.1 },
	} {
		odd := job(3)
		change(odd)
		_, err := study.Join(job(1), job(2), odd)
		if clash, ok := errors.AsType[*study.JoinError](err); !ok || clash.First != 0 || clash.Second != 2 || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q of results 1 and 3", err, want)
		}
	}
}

func TestReadRefusesWhatIsNoResult(t *testing.T) {
	good := jsonOf(t, run(t, study.Study{Scenario: room(2), MaxSeconds: physics.Some(1)}))
	edit := func(old, with string) string { return strings.Replace(good, old, with, 1) }
	for _, c := range []struct{ text, want string }{
		{" \n", "no result"},
		{good + good[:200], "line 2: the result is cut short"},
		{good + "\njostle: interrupted\n", `line 3: found "jostle: interrupted"`},
		{"7\t" + good, "line 1: found"},
		{`{"seed": 1, "agents": 5}`, `no key "study"`},
		{`{"seed": "one"}`, "not a result"},
		{`[null]`, `no key "study"`},
		{edit(`"format":1`, `"format":2`), "format 2"},
		{edit(`"timed_out":true`, `"timed_out":false`), "seed 0 do not add up"},
		{edit(`"left":[[[]]]`, `"left":[[[4]]]`), "do not add up"},
		{edit(`"left":[[[]]]`, `"left":[]`), `"left" does not match`},
		{edit(`"floor":0`, `"floor":1`), "do not add up"},
		{edit(`"at":[0,`, `"at":[3,`), "maps do not fit"},
		{edit(`"floors":[`, `"other":[`), "plan is not whole"},
	} {
		if _, err := study.Read(strings.NewReader(c.text)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}
