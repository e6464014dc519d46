package main

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func existingFile(t *testing.T) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "old.csv")
	if err := os.WriteFile(path, []byte("precious"), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestFailureLeavesFilesAsTheyWere(t *testing.T) {
	path := existingFile(t)
	dir := filepath.Dir(path)
	interrupted, cancel := context.WithCancel(t.Context())
	cancel()
	for _, c := range []struct {
		ctx  context.Context
		args []string
	}{
		{t.Context(), []string{"run", "boxes", "--bodies=9", "--out", path}},
		{interrupted, []string{"run", "boxes", "--out", path}},
		{interrupted, []string{"bench", "boxes", "--cpuprofile", path}},
		{t.Context(), []string{"bench", "pyramids", "--bodies=1", "--engine=naive", "--trace", path}},
		{t.Context(), []string{"bench", "boxes", "--memprofile", path, "--trace", filepath.Join(dir, "missing", "trace")}},
		{t.Context(), []string{"bench", "boxes", "--memprofile", path, "--trace", dir}},
	} {
		if execute(c.ctx, c.args, io.Discard, io.Discard) == 0 {
			t.Errorf("%q succeeded", c.args)
		}
		if content, err := os.ReadFile(path); err != nil || string(content) != "precious" {
			t.Fatalf("%q left %q with error %v", c.args, content, err)
		}
		if entries, err := os.ReadDir(dir); err != nil || len(entries) != 1 {
			t.Fatalf("%q left the files %v with error %v", c.args, entries, err)
		}
	}
}

func TestOutputFollowsALinkAndKeepsPermissions(t *testing.T) {
	path := existingFile(t)
	link := filepath.Join(t.TempDir(), "link.csv")
	if err := os.Symlink(path, link); err != nil {
		t.Skipf("no symbolic links here: %v", err)
	}
	before, err := os.Stat(path)
	if err != nil {
		t.Fatal(err)
	}
	succeed(t, "run boxes --steps 1", "--out", link)
	if content, err := os.ReadFile(path); err != nil || !strings.HasPrefix(string(content), "step,") {
		t.Errorf("the link's target holds %q with error %v", content, err)
	}
	if after, err := os.Stat(path); err != nil || after.Mode() != before.Mode() {
		t.Errorf("mode was %v and the file is now %+v with error %v", before.Mode(), after, err)
	}
}

func TestNoOutputReplacesAnInputOrAnotherOutput(t *testing.T) {
	const room = `POLYGON ((0 0, 4 0, 4 4, 0 4, 0 0))`
	inputs := map[string]string{
		"scene.json": rainFile,
		"plan.wkt":   "GEOMETRYCOLLECTION (GEOMETRYCOLLECTION (" + room + "), GEOMETRYCOLLECTION (POLYGON ((3 0, 4 0, 4 4, 3 4, 3 0))))",
		"people.csv": "x,y\n1,1\n",
		"tiles.tsj":  `{"name": "t", "tilewidth": 8, "tileheight": 8, "tilecount": 1, "columns": 1}`,
		"map.tmj": `{"orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "tilesets": [{"firstgid": 1, "source": "tiles.tsj"}],
			"layers": [{"type": "tilelayer", "name": "g", "width": 1, "height": 1, "data": [1]}]}`,
	}
	inFolderWith(t, inputs)
	putFile(t, "result.json", succeed(t, "crowd plan.wkt --positions people.csv --json"))
	succeed(t, "run scene.json --steps 1 --checkpoint saved")
	inputs["result.json"], inputs["saved"] = contentOf(t, "result.json"), contentOf(t, "saved")
	if err := os.Symlink(".", "here"); err != nil {
		t.Skipf("no symbolic links here: %v", err)
	}
	lines := map[string][]string{
		"plan.wkt":    {"crowd plan.wkt --positions people.csv --out", "crowd plan.wkt --positions people.csv --report"},
		"people.csv":  {"crowd plan.wkt --positions people.csv --out", "crowd plan.wkt --positions people.csv --report"},
		"result.json": {"report result.json --out"},
	}
	for input, scene := range map[string]string{"scene.json": "scene.json", "saved": "saved", "map.tmj": "map.tmj --solid g", "tiles.tsj": "map.tmj --solid g"} {
		for _, line := range []string{"run % --out", "run % --contacts", "run % --checkpoint", "save % --out", "bench % --cpuprofile", "bench % --memprofile", "bench % --trace"} {
			if line = strings.Replace(line, "%", scene, 1); line != "run saved --checkpoint" {
				lines[input] = append(lines[input], line)
			}
		}
	}
	for input, content := range inputs {
		if err := errors.Join(os.Symlink(input, "soft-"+input), os.Link(input, "hard-"+input)); err != nil {
			t.Fatal(err)
		}
		for _, line := range lines[input] {
			for _, way := range []string{"", "./", "here/here/", "soft-", "hard-"} {
				requireRefusal(t, line+" "+way+input, "would overwrite an input")
			}
		}
		if contentOf(t, input) != content {
			t.Errorf("%s has changed", input)
		}
	}
	for _, line := range []string{
		"run boxes --out a.csv --contacts here/a.csv", "run boxes --out a.csv --checkpoint ./A.csv", "run saved --contacts b --checkpoint b",
		"bench boxes --cpuprofile p --trace here/p", "crowd plan.wkt --positions people.csv --out a.csv --report a.csv",
	} {
		requireRefusal(t, line, "are both")
	}
	succeed(t, "bench boxes --steps 1", "--memprofile", os.DevNull, "--trace", os.DevNull)
	requireNoStagingFile(t)
}

func TestAnOutputThatCannotBeMovedIntoPlaceIsKept(t *testing.T) {
	inFolderWith(t, map[string]string{"a-2.csv": "precious"})
	succeed(t, "run boxes --steps 2 --out want.csv")
	for _, c := range []struct{ line, blocked, kept, also string }{
		{"run boxes --steps 2 --out a.csv --contacts c.csv", "a.csv", "a-3.csv", "c.csv"},
		{"bench boxes --steps 2 --json --memprofile heap --trace trace", "heap", "heap-2", "trace"},
	} {
		var stderr strings.Builder
		block := onPrint(func() { _ = os.Mkdir(c.blocked, 0o700) }) // No file can take a folder's place.
		if status := execute(t.Context(), strings.Fields(c.line), block, &stderr); status != exitFailure ||
			!strings.Contains(stderr.String(), "cannot write "+c.blocked) || !strings.Contains(stderr.String(), "is in "+c.kept) {
			t.Errorf("jostle %s: status %d, message %q", c.line, status, &stderr)
		}
		if contentOf(t, c.kept) == "" || contentOf(t, c.also) == "" {
			t.Errorf("jostle %s left an empty file", c.line)
		}
	}
	if contentOf(t, "a-3.csv") != contentOf(t, "want.csv") || contentOf(t, "a-2.csv") != "precious" {
		t.Error("the results are not whole, or another file was replaced")
	}
	requireNoStagingFile(t)
}
