package main

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"net/http"
	"net/http/pprof"
	"path/filepath"
	"slices"

	"github.com/jostle/jostle/scene"
	"github.com/jostle/jostle/viewer"
)

type viewCommand struct {
	sceneFlags
	Addr   string `placeholder:"HOST:PORT" help:"Where to listen (default: 127.0.0.1:7654, or a free port). There is no password."`
	Memory *int   `placeholder:"MB" help:"Megabytes for the timeline; 0 records nothing (default: 256)."`
}

func (c *viewCommand) Run(ctx context.Context, out console) error {
	list, err := c.playlist()
	if err != nil {
		return err
	}
	v, err := viewer.Play(list)
	if err != nil {
		return err
	}
	defer v.Close()
	url, err := v.Listen(c.Addr)
	if err != nil {
		return err
	}
	if _, err := fmt.Fprintln(out.results, url); err != nil {
		return err
	}
	out.status("Open that in a browser. Ctrl-C stops.")
	<-ctx.Done() // The usual way to end, and so no failure.
	return nil
}

// playlist offers the built-in scenes and the one that was named, to which alone --bodies applies.
func (c *viewCommand) playlist() (viewer.Playlist, error) {
	list := viewer.Playlist{Profiles: profileRoutes()}
	if c.Memory != nil {
		if *c.Memory < 0 || *c.Memory > math.MaxInt>>20 {
			return list, fmt.Errorf("--memory is %d, want 0 to %d megabytes", *c.Memory, math.MaxInt>>20)
		}
		list.Memory = cmp.Or(*c.Memory<<20, -1)
	}
	first, err := c.load()
	if err != nil {
		return list, err
	}
	for _, s := range builtInScenes() {
		usual := scene.Options{Workers: c.Workers, Seed: valueOr(c.Seed, cmp.Or(s.Seed, 1))}
		list.Choices = append(list.Choices, viewer.Choice{Scene: s, Options: usual})
	}
	if i := slices.IndexFunc(list.Choices, func(b viewer.Choice) bool { return b.Scene.Name == c.Scene }); i >= 0 {
		list.Choices[i].Options, list.First = first.Options, i
	} else {
		list.Choices = slices.Insert(list.Choices, 0, first)
	}
	return list, nil
}

// load reads the named scene, now and whenever one of its files is saved.
func (c *viewCommand) load() (viewer.Choice, error) {
	from, err := c.open()
	from.scene.Name = filepath.Base(from.scene.Name)
	return viewer.Choice{Scene: from.scene, Options: from.options, Files: from.files, Reload: c.load}, err
}

func profileRoutes() http.Handler {
	routes := http.NewServeMux()
	routes.HandleFunc("/debug/pprof/", pprof.Index)
	routes.HandleFunc("/debug/pprof/cmdline", pprof.Cmdline)
	routes.HandleFunc("/debug/pprof/profile", pprof.Profile)
	routes.HandleFunc("/debug/pprof/symbol", pprof.Symbol)
	routes.HandleFunc("/debug/pprof/trace", pprof.Trace)
	return routes
}
