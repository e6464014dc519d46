package viewer

import (
	"embed"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/jostle/jostle/scene"
)

//go:embed page
var pageFiles embed.FS

const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// contentTypes does not trust the system's table, which may give scripts a type that modules may not have.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8", ".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".svg": "image/svg+xml",
}

// ServeHTTP goes by the last part of the path, so the viewer works under any prefix, stripped or not.
func (v *Viewer) ServeHTTP(w http.ResponseWriter, r *http.Request) { v.serve(w, r, "") }

// serve also accepts the host that a listener was given.
func (v *Viewer) serve(w http.ResponseWriter, r *http.Request, listenHost string) {
	w.Header().Set("X-Content-Type-Options", "nosniff")
	_, name := path.Split(r.URL.Path)
	profile := strings.LastIndex("/"+strings.TrimPrefix(r.URL.Path, "/"), "/debug/pprof/")
	forProfiles := profile >= 0 && v.profiles != nil
	switch {
	case !isOwnHost(r, "localhost", v.hostName, listenHost):
		http.Error(w, "foreign Host: use the address that the viewer printed", http.StatusForbidden)
	case isFromElsewhere(r, name == "" && !forProfiles):
		http.Error(w, "foreign Origin: only the viewer's own page may call it", http.StatusForbidden)
	case v.closed.Err() != nil:
		http.Error(w, "the viewer is closed", http.StatusServiceUnavailable)
	case forProfiles:
		r = r.Clone(r.Context())
		r.URL.Path, r.URL.RawPath = ("/" + strings.TrimPrefix(r.URL.Path, "/"))[profile:], ""
		v.profiles.ServeHTTP(w, r)
	case name == "stream":
		v.serveStream(w, r)
	case name == "snapshot":
		v.serveSnapshot(w, r)
	case name == "":
		serveFile(w, r, "index.html")
	default:
		serveFile(w, r, name)
	}
}

func serveFile(w http.ResponseWriter, r *http.Request, name string) {
	content, err := pageFiles.ReadFile("page/" + name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Security-Policy", contentPolicy)
	w.Header().Set("Cache-Control", "no-cache")
	w.Header().Set("Content-Type", contentTypes[path.Ext(name)])
	_, _ = w.Write(content) // The browser has gone.
}

// serveSnapshot sends the moment of the timeline that ?step= names.
func (v *Viewer) serveSnapshot(w http.ResponseWriter, r *http.Request) {
	step, err := strconv.Atoi(r.URL.Query().Get("step"))
	if err != nil {
		http.Error(w, "want ?step= and a number", http.StatusBadRequest)
		return
	}
	snapshot := v.hub.snapshotAt(step)
	if snapshot == nil {
		http.Error(w, fmt.Sprintf("step %d is not on the timeline", step), http.StatusNotFound)
		return
	}
	kind := "snapshot"
	if scene.IsCheckpoint(snapshot) {
		kind = "checkpoint"
	}
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Length", strconv.Itoa(len(snapshot)))
	w.Header().Set("Content-Disposition", fmt.Sprintf(`attachment; filename="step-%d.%s"`, step, kind))
	_, _ = w.Write(snapshot) // The browser has gone.
}

// isOwnHost keeps out a site that has pointed its own name at this machine. The port is free, for tunnels.
func isOwnHost(r *http.Request, names ...string) bool {
	host := (&url.URL{Host: r.Host}).Hostname()
	if host != "" && slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(host, name) }) {
		return true
	}
	ip, err := netip.ParseAddr(host)
	local, _ := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	return err == nil && (ip.IsLoopback() || local != nil && ip == local.AddrPort().Addr().Unmap())
}

// isFromElsewhere reports whether another site's page made the request. It may link to the viewer, no more.
func isFromElsewhere(r *http.Request, forPage bool) bool {
	if origin := r.Header.Get("Origin"); origin != "" {
		return !strings.EqualFold(origin, "http://"+r.Host) && !strings.EqualFold(origin, "https://"+r.Host)
	}
	site := r.Header.Get("Sec-Fetch-Site")
	return (site == "cross-site" || site == "same-site") && !forPage
}
