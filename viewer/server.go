// Package viewer shows a running scene in a browser, where it can be paused, inspected and played with.
// [New] returns an http.Handler for any list of scenes; "jostle view" serves it.
//
// This package is not yet among those with a promise of compatibility: its API may change in any release.
//
// One goroutine, the runner, owns the world and steps it in real time. When a browser has asked for a
// frame, the runner samples the world; the goroutine that serves that browser encodes and sends it.
// The runner never waits for a browser.
package viewer

import (
	"context"
	"embed"
	"io/fs"
	"net"
	"net/http"
	"net/http/pprof"
	"net/netip"
	"net/url"
	"strings"
	"time"

	"github.com/jostle/jostle/scene"
)

//go:embed page
var pageFiles embed.FS

const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// Choice is a scene that a browser may pick.
type Choice struct {
	Scene   scene.Scene
	Options scene.Options
}

// Config says what a Server shows.
type Config struct {
	Choices []Choice
	First   int // the index of the choice to start with

	// HostName is accepted in requests, besides localhost and the address that they came in on.
	HostName string

	// idleTimeout is how long a silent browser stays connected, and keeps a body that it drags; 0 is 15 s.
	idleTimeout time.Duration
}

// Server is the viewer's http.Handler. All its browsers share one world.
type Server struct {
	config Config
	routes *http.ServeMux
	runner *runner
	stop   context.CancelFunc
}

// New builds the first scene, which stands still until a browser connects. The caller must close the server.
func New(config Config) (*Server, error) {
	if config.idleTimeout == 0 {
		config.idleTimeout = 15 * time.Second
	}
	page, err := fs.Sub(pageFiles, "page")
	if err != nil {
		return nil, err
	}
	runner, err := newRunner(config.Choices, config.First)
	if err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(context.Background())
	s := &Server{config: config, routes: http.NewServeMux(), runner: runner, stop: stop}
	go runner.run(ctx)

	files := http.FileServerFS(page)
	s.routes.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", contentPolicy)
		w.Header().Set("Cache-Control", "no-cache")
		if strings.HasSuffix(r.URL.Path, ".js") { // Some systems register a type that modules may not have.
			w.Header().Set("Content-Type", "text/javascript; charset=utf-8")
		}
		files.ServeHTTP(w, r)
	})
	s.routes.HandleFunc("/stream", s.serveStream)
	s.routes.HandleFunc("/debug/pprof/", pprof.Index)
	s.routes.HandleFunc("/debug/pprof/cmdline", pprof.Cmdline)
	s.routes.HandleFunc("/debug/pprof/profile", pprof.Profile)
	s.routes.HandleFunc("/debug/pprof/symbol", pprof.Symbol)
	s.routes.HandleFunc("/debug/pprof/trace", pprof.Trace)
	return s, nil
}

// Close stops the world and drops every browser.
func (s *Server) Close() {
	s.stop()
	<-s.runner.done
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("X-Content-Type-Options", "nosniff")
	switch {
	case !s.isOwnHost(r):
		http.Error(w, "foreign Host: use the address that jostle printed", http.StatusForbidden)
	case isFromElsewhere(r):
		http.Error(w, "foreign Origin: only the viewer's own page may call it", http.StatusForbidden)
	default:
		s.routes.ServeHTTP(w, r)
	}
}

// isOwnHost keeps out a site that has pointed its own name at this machine. The port is free, for tunnels.
func (s *Server) isOwnHost(r *http.Request) bool {
	host := (&url.URL{Host: r.Host}).Hostname()
	if host != "" && (strings.EqualFold(host, "localhost") || strings.EqualFold(host, s.config.HostName)) {
		return true
	}
	ip, err := netip.ParseAddr(host)
	local, _ := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	return err == nil && (ip.IsLoopback() || local != nil && ip == local.AddrPort().Addr().Unmap())
}

// isFromElsewhere reports whether another site's page made the request. It may link to the viewer, no more.
func isFromElsewhere(r *http.Request) bool {
	if origin := r.Header.Get("Origin"); origin != "" {
		return !strings.EqualFold(origin, "http://"+r.Host) && !strings.EqualFold(origin, "https://"+r.Host)
	}
	site := r.Header.Get("Sec-Fetch-Site")
	return (site == "cross-site" || site == "same-site") && r.URL.Path != "/"
}
