package golden

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/jostle/jostle/physics"
)

const goldenFile = "testdata/hashes.txt"

var (
	update    = flag.Bool("update", false, "rewrite "+goldenFile)
	snapshots = flag.String("snapshots", "", "the `folder` through which platforms exchange snapshots")
	from      = flag.String("from", "", "the `platforms` whose snapshots are continued, separated by spaces")
)

// hashes are the digests of a scene's two legs, and of the snapshot between them.
type hashes struct{ first, snapshot, second string }

func TestGoldenHashes(t *testing.T) {
	var file strings.Builder
	for _, s := range scenes {
		t.Run(s.name, func(t *testing.T) {
			r := start(t, s)
			first := r.leg()
			snapshot := r.snapshot()
			got := hashes{first, digestOf(snapshot), r.leg()}
			fmt.Fprintf(&file, "%-20s %s %s %s\n", s.name, got.first, got.snapshot, got.second)
			if *snapshots != "" {
				path := snapshotPath(platform(t), s)
				r.must(os.MkdirAll(filepath.Dir(path), 0o777))
				r.must(os.WriteFile(path, snapshot, 0o666))
			}
			if again := resume(t, s, snapshot).leg(); again != got.second {
				t.Errorf("the second leg gives %s, but %s after a restore", got.second, again)
			}
			if !*update && got != golden(t, s) {
				t.Errorf("%s gives %v, want %v. If the bits were meant to change, run this test with -update",
					platform(t), got, golden(t, s))
			}
		})
	}
	if *update && !t.Failed() {
		if strings.Count(file.String(), "\n") != len(scenes) {
			t.Fatal("-update needs every scene to run")
		}
		if err := os.WriteFile(goldenFile, []byte(file.String()), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func TestSnapshotsOfOtherPlatforms(t *testing.T) {
	if *from == "" {
		t.Skip("needs -snapshots and -from, which .ci/platforms gives")
	}
	for _, writer := range strings.Fields(*from) {
		if writer == platform(t) {
			continue
		}
		for _, s := range scenes {
			t.Run(writer+"/"+s.name, func(t *testing.T) {
				snapshot, err := os.ReadFile(snapshotPath(writer, s))
				if err != nil {
					t.Fatal(err)
				}
				if got, want := resume(t, s, snapshot).leg(), golden(t, s).second; got != want {
					t.Errorf("%s continues to %s, want %s", platform(t), got, want)
				}
			})
		}
	}
}

// platform names what is really running, such as "arm64-neon".
func platform(t *testing.T) string {
	return runtime.GOARCH + level + "-" + newRun(t, scene{}, physics.Config{}).Stats().Kernels
}

func snapshotPath(platform string, s scene) string {
	return filepath.Join(*snapshots, platform, s.name+".snapshot")
}

func golden(t *testing.T, s scene) hashes {
	t.Helper()
	file, err := os.ReadFile(goldenFile)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(file)) {
		if words := strings.Fields(line); len(words) == 4 && words[0] == s.name {
			return hashes{words[1], words[2], words[3]}
		}
	}
	t.Fatalf("%s has no line for %s: run this test with -update", goldenFile, s.name)
	return hashes{}
}
