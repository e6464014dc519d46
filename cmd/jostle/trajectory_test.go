package main

import (
	"bytes"
	"os"
	"strings"
	"testing"
)

func TestRunAndCrowdWriteEveryFormat(t *testing.T) {
	amongFiles(t, map[string]string{"plan.wkt": corridor})
	for path, start := range map[string]string{
		"out.csv": "step,id,name,x,y,angle,vx,vy,spin\n", "out.xyz": "5\nLattice=", "out.txt": "# framerate: ",
		"out.png": "\x89PNG", "out.gif": "GIF89a",
	} {
		for _, line := range [][]string{{"run boxes --steps 2"}, {"crowd plan.wkt --agents 5 --max-seconds 0.1", eastExit}} {
			succeed(t, line[0]+" --size 64 --out "+path, line[1:]...)
			saved, err := os.ReadFile(path)
			if err != nil || !strings.HasPrefix(string(saved), start) {
				t.Errorf("%s saved %.40q as %s, error %v", line[0], saved, path, err)
			}
			if err := os.Remove(path); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func TestRunDoesNotOverwriteItsScene(t *testing.T) {
	const text = `{"bodies": []}`
	amongFiles(t, map[string]string{"scene.txt": text})
	var stdout, stderr bytes.Buffer
	status := execute(t.Context(), strings.Fields("run scene.txt --out ./scene.txt"), &stdout, &stderr)
	if kept, _ := os.ReadFile("scene.txt"); status == 0 || string(kept) != text || !strings.Contains(stderr.String(), "overwrite") {
		t.Errorf("status %d, message %q, and the file holds %q", status, &stderr, kept)
	}
}
