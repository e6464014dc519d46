package main

import (
	"os/exec"
	"strings"
	"testing"
)

func TestACheckoutWithAutoCRLFHasTheCommittedBytes(t *testing.T) {
	git := func(args ...string) (string, error) {
		out, err := exec.CommandContext(t.Context(), "git", append([]string{"-C", "../..", "-c", "core.autocrlf=true"}, args...)...).Output()
		return string(out), err
	}
	if _, err := git("ls-files", "--error-unmatch", "go.mod"); err != nil {
		t.Skipf("this is not a clone: %v", err)
	}
	dir := t.TempDir()
	if _, err := git("checkout-index", "--all", "--prefix", dir+"/"); err != nil {
		t.Fatal(err)
	}
	files, err := git("--work-tree", dir, "ls-files", "--eol")
	if err != nil || files == "" {
		t.Fatalf("no files are listed: %v", err)
	}
	for line := range strings.Lines(files) {
		if columns := strings.Fields(line); strings.TrimPrefix(columns[0], "i/") != strings.TrimPrefix(columns[1], "w/") {
			t.Fatalf("the line ends are changed: %s", line)
		}
	}
}
