package main

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestViewServesUntilInterrupted(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	printed, stdout := io.Pipe()
	var stderr bytes.Buffer
	status := make(chan int, 1)
	go func() {
		status <- execute(ctx, []string{"view", "boxes"}, stdout, &stderr)
		_ = stdout.Close()
	}()
	url, _ := bufio.NewReader(printed).ReadString('\n')
	if !strings.HasPrefix(url, "http://127.0.0.1:") {
		t.Fatalf("printed %q, want an address on loopback", url)
	}
	response, err := http.Get(strings.TrimSpace(url))
	if err != nil || response.StatusCode != http.StatusOK {
		t.Fatalf("fetching the page: %v, %v", response, err)
	}
	_ = response.Body.Close()
	interrupt()
	if got := <-status; got != 0 || stderr.Len() > 0 {
		t.Errorf("status %d, message %q", got, &stderr)
	}
}

func TestViewMistakesGetOneClearMessage(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = taken.Close() }()
	for line, want := range map[string]string{
		"view fog":                                   "fog",
		"view boxes --bodies 9":                      "always has 5",
		"view boxes --memory=-1":                     "--memory",
		"view boxes --addr 8080":                     "HOST:PORT",
		"view boxes --addr " + taken.Addr().String(): taken.Addr().String(),
	} {
		var stdout, stderr bytes.Buffer
		status := execute(t.Context(), strings.Fields(line), &stdout, &stderr)
		if message := stderr.String(); status == 0 || stdout.Len() > 0 || strings.Count(message, "\n") != 1 || !strings.Contains(message, want) {
			t.Errorf("jostle %s: status %d, output %q, message %q; want one line about %q", line, status, &stdout, message, want)
		}
	}
}

func TestViewVariesOnlyTheNamedScene(t *testing.T) {
	bodies := 300
	command := viewCommand{sceneFlags: sceneFlags{Scene: "gas", Bodies: &bodies}}
	config, err := command.playlist()
	if err != nil || len(config.Choices) != len(builtInScenes()) {
		t.Fatalf("%d choices, error %v", len(config.Choices), err)
	}
	for i, c := range config.Choices {
		if named := c.Scene.Name == "gas"; named != (i == config.First) || named != (c.Options.Bodies == bodies) {
			t.Errorf("choice %d is %s with %d bodies, and the first is %d", i, c.Scene.Name, c.Options.Bodies, config.First)
		}
	}
}

func TestViewOffersASceneFileFirst(t *testing.T) {
	path := filepath.Join(t.TempDir(), "ball.json")
	if err := os.WriteFile(path, []byte(`{"bodies": [{"shapes": [{"circle": 1}]}]}`), 0o600); err != nil {
		t.Fatal(err)
	}
	command := viewCommand{sceneFlags: sceneFlags{Scene: path}}
	config, err := command.playlist()
	if err != nil || len(config.Choices) != len(builtInScenes())+1 || !strings.Contains(config.Choices[config.First].Scene.Name, "ball") {
		t.Errorf("%d choices starting at %d, error %v", len(config.Choices), config.First, err)
	}
}

func TestViewReadsAMapAgainWithItsTileset(t *testing.T) {
	t.Chdir(t.TempDir())
	write := func(name, text string) {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	const level = `<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">
<tileset firstgid="1" source="rock.tsx"/>
<layer name="ground" width="1" height="1"><data encoding="csv">1</data></layer>
</map>`
	write("level.tmx", level)
	write("rock.tsx", `<tileset name="rock" tilewidth="16" tileheight="16" tilecount="1"/>`)
	command := viewCommand{sceneFlags: sceneFlags{Scene: "level.tmx", mapFlags: mapFlags{Solid: []string{"ground"}}}}
	first, err := command.load()
	if files := strings.Join(first.Files, " "); err != nil || !strings.Contains(files, "level.tmx") || !strings.Contains(files, "rock.tsx") {
		t.Fatalf("it watches %q, with the error %v", files, err)
	}
	write("level.tmx", strings.Replace(level, "</layer>", "</lay>", 1))
	if _, err := first.Reload(); err == nil || !strings.Contains(err.Error(), "line 3") {
		t.Errorf("a mistake on line 3 gave %v", err)
	}
	write("level.tmx", strings.Replace(level, "rock.tsx", "sand.tsx", 1))
	if failed, err := first.Reload(); err == nil || !strings.Contains(strings.Join(failed.Files, " "), "sand.tsx") {
		t.Errorf("with a tileset missing it watches %q, with the error %v", failed.Files, err)
	}
}
