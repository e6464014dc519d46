package viewer

import (
	"bufio"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

const (
	programVariable = "JOSTLE_TEST_PROGRAM"
	programSteps    = 100
)

func TestMain(m *testing.M) {
	if os.Getenv(programVariable) != "" {
		usersProgram()
		return
	}
	m.Run()
}

// usersProgram is run in a process of its own. After each step it prints a ball's position and a hash of its snapshot.
func usersProgram() {
	v := physics.V
	world, err := physics.NewWorld(physics.Config{Gravity: v(0, -10), Workers: 1})
	if err != nil {
		log.Fatal(err)
	}
	ground, groundErr := world.Add(physics.BodyDef{Kind: physics.Static, Position: v(0, -1.5)}, physics.Box(100, 1))
	crate, crateErr := world.Add(physics.BodyDef{UserData: 42}, physics.Box(2, 2).WithDensity(1.75))
	ball, ballErr := world.Add(physics.BodyDef{Position: v(3, 3), Velocity: v(9, 0)}, physics.Circle(0.5).WithRestitution(0.5))
	names := map[physics.Body]string{ground: "ground", crate: "<b>crate</b>", ball: "ball"}
	view, err := Serve(world, Options{Addr: anyAddr, Paused: true, View: geom.AABB{}.Grow(4), Name: func(b physics.Body) string { return names[b] }})
	for range programSteps {
		if err = errors.Join(err, groundErr, crateErr, ballErr, world.Step(1.0/60)); err != nil {
			log.Fatal(err)
		}
		state, _ := world.State(ball)
		fmt.Printf("%s m|%x\n", pair(state.Position), sha256.Sum256(world.AppendSnapshot(nil)))
	}
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin) // until the test ends
		view.Close()
	}()
	view.Wait()
}

func debugsAnotherProgram(t *testing.T, b browser) {
	program := exec.Command(os.Args[0])
	program.Env = append(os.Environ(), programVariable+"=1")
	stdin, inErr := program.StdinPipe()
	stdout, outErr := program.StdoutPipe()
	stderr, errErr := program.StderrPipe()
	must(t, errors.Join(inErr, outErr, errErr, program.Start()))
	defer func() {
		if _ = stdin.Close(); t.Failed() {
			_ = program.Process.Kill()
		}
		must(t, program.Wait())
	}()
	greeting, err := bufio.NewReader(stderr).ReadString('\n')
	must(t, err)
	url := strings.TrimSpace(strings.TrimPrefix(greeting, "viewer:"))
	b.visit(url)
	b.press("pause", "Replay")
	printed, lines := []string{""}, bufio.NewScanner(stdout)
	for len(printed) <= programSteps && lines.Scan() {
		printed = append(printed, lines.Text())
	}

	// The crate has an area of 4 and rests on the ground.
	b.click(b.box("#world").Center())
	b.awaitText("#report-title", "<b>crate</b>")
	for label, want := range map[string]string{"Mass": "7 kg", "User data": "42", "ground": "70 N", "Density": "1.75"} {
		if got := b.row("#report", label); got != want {
			t.Errorf("%s is %q, want %q", label, got, want)
		}
	}

	// The ball has left the view, so finding it brings the camera there.
	b.key(input.DispatchKeyEventTypeKeyDown, "/")
	b.do(chromedp.KeyEvent("BAL\r"))
	b.awaitText("#report-title", "ball")
	b.press("follow", "Replay")
	isCentred := func() bool { return b.box("#selection .centre").Center().Sub(b.box("#world").Center()).Len() < 1 }

	isAt := func(step int) {
		t.Helper()
		b.awaitText("#span", fmt.Sprintf("Step %d of", step))
		saved := sha256.Sum256(download(t, evaluate[string](b, "document.getElementById('download').href")))
		if got := fmt.Sprintf("%s|%x", b.row("#report", "Position"), saved); got != printed[step] {
			t.Errorf("step %d is %s, and in the program was %s", step, got, printed[step])
		}
	}
	isAt(programSteps)
	track := b.box("#scrubber")
	b.click(geom.V(track.Center().X, track.Center().Y))
	isAt(programSteps / 2)
	b.do(chromedp.KeyEvent(",,"))
	isAt(programSteps/2 - 2)
	eventually(t, "the ball is followed", isCentred)
}

func reloadsASavedFile(t *testing.T, b browser) {
	path := filepath.Join(t.TempDir(), "edited.json")
	save := func(setting string) { // as many editors do, by a new file
		text := `{"view": {"watch": "crate"}, "bodies": [
			{"name": "crate", "shapes": [{"box": [1, 1]}],
			 ` + setting + "}]}"
		must(t, errors.Join(os.WriteFile(path+"~", []byte(text), 0o600), os.Rename(path+"~", path)))
	}
	var read func() (Choice, error)
	read = func() (Choice, error) {
		text, readErr := os.ReadFile(path)
		s, err := scene.Load(path, strings.NewReader(string(text)))
		return Choice{Scene: s, Files: []string{path}, Reload: read}, errors.Join(readErr, err)
	}
	save(`"mass": 2`)
	first, err := read()
	must(t, err)
	_, url := serve(t, Playlist{Choices: []Choice{first}})
	b.visit(url)
	hasMass := func(mass string) {
		t.Helper()
		eventually(t, "the mass is "+mass, func() bool { return b.row("#report", "Mass") == mass })
	}
	hasMass("2 kg")

	save(`"mas": 30`)
	b.awaitText("#fault", "line 3")
	requireLines(t, b.text("#fault"), `3 | "mas": 30`)
	step := b.step()
	eventually(t, "the last good world goes on", func() bool { return b.step() > step })
	hasMass("2 kg")

	save(`"mass": 3.5`)
	hasMass("3.5 kg")
	b.await("!fault.textContent")
}
