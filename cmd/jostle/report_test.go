package main

import (
	"bytes"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// TestMain lets other programs run this test binary as the command.
func TestMain(m *testing.M) {
	if os.Getenv("JOSTLE_TEST_AS_COMMAND") != "" {
		main()
	}
	os.Exit(m.Run())
}

func TestReportJoinsTheJobsOfGNUParallel(t *testing.T) {
	if version, _ := exec.Command("parallel", "--version").Output(); !bytes.HasPrefix(version, []byte("GNU parallel")) {
		if os.Getenv("JOSTLE_REQUIRE_PARALLEL") != "" {
			t.Fatal("JOSTLE_REQUIRE_PARALLEL is set, and there is no GNU parallel on PATH")
		}
		t.Skip("there is no GNU parallel on PATH")
	}
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	amongFiles(t, map[string]string{"plan.wkt": corridor})
	const line = "crowd plan.wkt --agents 15 --json"
	args := append(append([]string{"--plain", "-j2", "-q", self}, strings.Fields(line)...), eastExit, "--workers", "1", "--runs", "2", "--seed", "{}", ":::", "5", "1", "3")
	jobs := exec.CommandContext(t.Context(), "parallel", args...)
	var stderr bytes.Buffer
	jobs.Env, jobs.Stderr = append(os.Environ(), "JOSTLE_TEST_AS_COMMAND=1", "PARALLEL_HOME="+t.TempDir()), &stderr
	printed, err := jobs.Output()
	if err != nil {
		t.Fatalf("%v: %s", err, &stderr)
	}
	if err := os.WriteFile("jobs.json", printed, 0o666); err != nil {
		t.Fatal(err)
	}
	joined, whole := succeed(t, "report jobs.json --json --out joined.html"), succeed(t, line+" --runs 6 --report whole.html", eastExit)
	got, _ := os.ReadFile("joined.html")
	want, _ := os.ReadFile("whole.html")
	if joined != whole || !bytes.Equal(got, want) || !bytes.Contains(got, []byte("<td>1 to 6</td>")) {
		t.Errorf("the jobs give a page of %d bytes and\n%s\none run gives %d bytes and\n%s", len(got), joined, len(want), whole)
	}
}

func TestReportRefusesWithTheCause(t *testing.T) {
	amongFiles(t, map[string]string{"plan.wkt": corridor, "other.wkt": corridor + " "})
	job := func(flags string) string { return succeed(t, "crowd --agents 2 --json "+flags, eastExit) }
	one, four := job("plan.wkt"), job("plan.wkt --seed 4 --routing nearest --radius 0.15")
	files := map[string]string{
		"1.json": one, "4.json": four, "both.json": four + one, "1.html": one, "empty.json": "", "old.html": "kept",
		"plan.json": job("other.wkt --seed 2"), "slow.json": job("plan.wkt --seed 2 --speed 1"), "short.json": job("plan.wkt --seed 2 --max-seconds 99"),
		"older.json": strings.Replace(four, `"version":"`, `"version":"v0`, 1),
	}
	amongFiles(t, files)
	for args, want := range map[string]string{
		"1.json both.json":     "cannot join 1.json and result 2 of both.json: both hold seed 1",
		"1.json plan.json":     `"Plan" is "plan.wkt" (SHA-256`,
		"1.json slow.json":     `"Free speed" is`,
		"1.json short.json":    `"Time limit" is "3600 s" in one and "99 s"`,
		"1.json older.json":    "different versions",
		"1.json empty.json":    "empty.json: it holds no result",
		"gone.json":            "cannot read gone.json",
		"1.html --out 1.html":  "would overwrite an input",
		"--out 1.json 4.json":  "want the extension .html",
		"1.json --out a/.html": "cannot write",
	} {
		var stdout, stderr bytes.Buffer
		status := execute(t.Context(), strings.Fields("report --out old.html "+args), &stdout, &stderr)
		if message := stderr.String(); status == 0 || stdout.Len() > 0 || strings.Count(message, "\n") != 1 || !strings.Contains(message, want) {
			t.Errorf("%s: status %d, output %q, message %q; want one line about %q", args, status, &stdout, message, want)
		}
	}
	kept, _ := os.ReadFile("old.html")
	if entries, _ := os.ReadDir("."); string(kept) != "kept" || len(entries) != len(files) {
		t.Errorf("old.html holds %q, among %v", kept, entries)
	}
	if printed := succeed(t, "report 1.json 4.json --out new.html"); !strings.Contains(printed, "Seeds missing between 1 and 4: 2") {
		t.Errorf("printed %s", printed)
	}
}
