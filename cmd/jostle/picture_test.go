package main

import (
	"bytes"
	"image"
	"image/gif"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestPicturesHaveTheSizeAndFramesAskedFor(t *testing.T) {
	dir := t.TempDir()
	plan := filepath.Join(dir, "room.wkt")
	if err := os.WriteFile(plan, []byte("POLYGON((0 0, 6 0, 6 3, 0 3, 0 0))"), 0o600); err != nil {
		t.Fatal(err)
	}
	crowd := []string{"crowd", plan, "--exit", "POLYGON((5 0, 6 0, 6 3, 5 3, 5 0))", "--agents", "20", "--max-seconds", "1"}
	for _, c := range []struct {
		command       []string
		flags, name   string
		width, height int
		frames        int
	}{
		{[]string{"run", "boxes"}, "--steps 10 --size 82", "a.png", 82, 62, 0},
		{[]string{"run", "boxes"}, "--steps 25 --every 10 --size 40x50", "a.GIF", 40, 50, 4},
		{crowd, "--size 64x32", "b.png", 64, 32, 0},
		{crowd, "--size 64x32 --every 5", "b.gif", 64, 32, 5},
	} {
		path := filepath.Join(dir, c.name)
		succeed(t, "", append(append(c.command, "--out", path), strings.Fields(c.flags)...)...)
		file, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		picture, _, err := image.Decode(bytes.NewReader(file))
		if err != nil || picture.Bounds() != image.Rect(0, 0, c.width, c.height) {
			t.Fatalf("%s is not a picture of %d by %d: %v", c.name, c.width, c.height, err)
		}
		if animation, err := gif.DecodeAll(bytes.NewReader(file)); c.frames > 0 && (err != nil || len(animation.Image) != c.frames) {
			t.Errorf("%s does not have %d frames: %v", c.name, c.frames, err)
		}
	}
}

func TestAHugePictureIsRefusedWithItsLimit(t *testing.T) {
	path := filepath.Join(t.TempDir(), "huge.png")
	var stdout, stderr bytes.Buffer
	status := execute(t.Context(), []string{"run", "boxes", "--out", path, "--size", "100000x100000"}, &stdout, &stderr)
	if _, err := os.Stat(path); status != exitUsage || err == nil || !strings.Contains(stderr.String(), "--size") || !strings.Contains(stderr.String(), "4096") {
		t.Errorf("status %d, message %q", status, &stderr)
	}
}
