package main

import (
	"context"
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
