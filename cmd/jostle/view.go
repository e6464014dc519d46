package main

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"net/http"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/jostle/jostle/scene"
	"github.com/jostle/jostle/viewer"
)

// Without --addr the viewer takes the usual port, so that an open tab finds it again, or else any.
const (
	usualViewAddr = "127.0.0.1:7654"
	anyViewAddr   = "127.0.0.1:0"
)

type viewCommand struct {
	sceneFlags
	Addr string `placeholder:"HOST:PORT" help:"Where to listen (default: 127.0.0.1:7654, or a free port). There is no password."`
}

func (c *viewCommand) Run(ctx context.Context, out console) error {
	config, err := c.configure()
	if err != nil {
		return err
	}
	handler, err := viewer.New(config)
	if err != nil {
		return err
	}
	defer handler.Close()
	listener, err := c.listen()
	if err != nil {
		return err
	}
	server := &http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second}
	defer func() { _ = server.Close() }() // Nothing is left to save.
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()

	if _, err := fmt.Fprintln(out.results, viewURL(config.HostName, listener.Addr().(*net.TCPAddr))); err != nil {
		return err
	}
	out.status("Open that in a browser. Ctrl-C stops.")
	select {
	case err := <-failed:
		return err
	case <-ctx.Done(): // The usual way to end, and so no failure.
		return nil
	}
}

// configure offers the built-in scenes and the one that was named, to which alone --bodies applies.
func (c *viewCommand) configure() (viewer.Config, error) {
	named, opts, err := c.resolve()
	if err != nil {
		return viewer.Config{}, err
	}
	var config viewer.Config
	for _, s := range builtInScenes() {
		usual := scene.Options{Workers: c.Workers, Seed: valueOr(c.Seed, cmp.Or(s.Seed, 1))}
		config.Choices = append(config.Choices, viewer.Choice{Scene: s, Options: usual})
	}
	first := viewer.Choice{Scene: named, Options: opts}
	if i := slices.IndexFunc(config.Choices, func(b viewer.Choice) bool { return b.Scene.Name == c.Scene }); i >= 0 {
		config.Choices[i], config.First = first, i
	} else {
		first.Scene.Name = filepath.Base(named.Name)
		config.Choices = slices.Insert(config.Choices, 0, first)
	}
	if c.Addr != "" {
		if config.HostName, _, err = net.SplitHostPort(c.Addr); err != nil {
			return viewer.Config{}, fmt.Errorf("--addr %s: want HOST:PORT, such as %s", c.Addr, usualViewAddr)
		}
	}
	return config, nil
}

func (c *viewCommand) listen() (net.Listener, error) {
	if c.Addr != "" {
		return net.Listen("tcp", c.Addr)
	}
	if listener, err := net.Listen("tcp", usualViewAddr); err == nil {
		return listener, nil
	}
	return net.Listen("tcp", anyViewAddr)
}

func viewURL(host string, addr *net.TCPAddr) string {
	if addr.IP.IsUnspecified() {
		host = "localhost"
	} else if host == "" {
		host = addr.IP.String()
	}
	return "http://" + net.JoinHostPort(host, strconv.Itoa(addr.Port)) + "/"
}
