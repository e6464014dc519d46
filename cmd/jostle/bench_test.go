package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
)

const smallGas = "bench gas --bodies 200 --warmup 2 --steps 5 "

func benchJSON(t *testing.T, flags string) map[string]json.RawMessage {
	t.Helper()
	var object map[string]json.RawMessage
	if err := json.Unmarshal([]byte(succeed(t, smallGas+"--json "+flags)), &object); err != nil {
		t.Fatal(err)
	}
	return object
}

func TestBenchJSON(t *testing.T) {
	const keys = "scene engine workers bodies steps kernels ms_per_step p99_ms phases_ms allocs_per_step heap_mb " +
		"hash energy_ratio rms_speed mean_overlap max_overlap"
	for _, c := range []struct{ flags, want string }{
		{"--workers 3", `scene="gas" engine="jostle" workers=3 bodies=200 warmup=2 steps=5`},
		{"--kernels generic", `kernels="generic" workers=` + strconv.Itoa(runtime.GOMAXPROCS(0))},
		{"--engine naive", `engine="naive" kernels="generic" workers=1 bodies=200 warmup=2 steps=5`},
	} {
		object := benchJSON(t, c.flags)
		for key := range strings.FieldsSeq(keys) {
			if object[key] == nil {
				t.Errorf("%s: no key %s", c.flags, key)
			}
		}
		for pair := range strings.FieldsSeq(c.want) {
			if key, want, _ := strings.Cut(pair, "="); string(object[key]) != want {
				t.Errorf("%s: %s is %s, want %s", c.flags, key, object[key], want)
			}
		}
		var phases map[string]float64
		if err := json.Unmarshal(object["phases_ms"], &phases); err != nil || len(phases) < 3 {
			t.Errorf("%s: phases_ms is %s", c.flags, object["phases_ms"])
		}
	}
}

func TestBenchAndRunReachTheSameState(t *testing.T) {
	hash := strings.Trim(string(benchJSON(t, "")["hash"]), `"`)
	if printed := succeed(t, "run gas --bodies 200 --steps 7"); len(hash) != 16 || !strings.Contains(printed, hash) {
		t.Errorf("bench ends with hash %s, and run with %q", hash, printed)
	}
}

func TestBenchTableHasTheNaiveLoopWhereItSuits(t *testing.T) {
	for _, c := range []struct {
		line   string
		beside bool
	}{
		{smallGas, true},
		{"bench boxes", true},
		{smallGas + "--engine jostle", false},
		{smallGas + "--engine naive", false},
		{"bench pyramids --bodies 55 --steps 2", false},
	} {
		printed := succeed(t, c.line)
		if !strings.Contains(printed, "ms a step") || strings.Contains(printed, "speed-up over the naive loop") != c.beside {
			t.Errorf("jostle %s printed:\n%s", c.line, printed)
		}
	}
}

func TestBenchWritesProfiles(t *testing.T) {
	const gzipMagic = "\x1f\x8b"
	dir := t.TempDir()
	cpu, heap, trace := filepath.Join(dir, "cpu"), filepath.Join(dir, "heap"), filepath.Join(dir, "trace")
	succeed(t, smallGas, "--cpuprofile", cpu, "--memprofile", heap, "--trace", trace)
	for _, c := range []struct{ path, magic string }{{cpu, gzipMagic}, {heap, gzipMagic}, {trace, "go 1."}} {
		if content, err := os.ReadFile(c.path); err != nil || !strings.HasPrefix(string(content), c.magic) {
			t.Errorf("%s has %d bytes and error %v, want it to start with %q", c.path, len(content), err, c.magic)
		}
	}
}
