package viewer

import (
	"cmp"
	"fmt"
	"net"
	"net/http"
	"os"
	"strconv"
	"time"

	"github.com/jostle/jostle/physics"
)

// With no address the viewer takes the usual port, so that an open tab finds it again, or else any.
const (
	usualAddr = "127.0.0.1:7654"
	anyAddr   = "127.0.0.1:0"
)

// Serve is [New] followed by [Viewer.Listen] at Options.Addr. It returns at once, and prints the page's address on standard
// error. If it cannot listen it prints that too, and returns a closed viewer with the error, so a program may ignore either.
func Serve(world *physics.World, opts Options) (*Viewer, error) {
	v := New(world, opts)
	url, err := v.Listen(opts.Addr)
	if err != nil {
		v.Close()
		fmt.Fprintln(os.Stderr, err)
		return v, err
	}
	fmt.Fprintln(os.Stderr, "viewer:", url)
	return v, nil
}

// Listen serves the page at HOST:PORT until Close, and returns its URL. With no address it takes 127.0.0.1:7654, or a
// free port if that is taken. There is no password: whoever can reach the address can see and pause the world.
func (v *Viewer) Listen(addr string) (url string, err error) {
	host, _, err := net.SplitHostPort(cmp.Or(addr, usualAddr))
	if err != nil {
		return "", fmt.Errorf("viewer: the address is %q, want HOST:PORT, such as %s", addr, usualAddr)
	}
	listener, err := net.Listen("tcp", cmp.Or(addr, usualAddr))
	if err != nil && addr == "" {
		listener, err = net.Listen("tcp", anyAddr)
	}
	if err != nil {
		return "", fmt.Errorf("viewer: %w", err)
	}
	server := &http.Server{ReadHeaderTimeout: 10 * time.Second, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		v.serve(w, r, host)
	})}
	v.workers.Go(func() { _ = server.Serve(listener) }) // It rides out passing errors, so only Close ends it.
	v.workers.Go(func() {
		<-v.closed.Done()
		_ = server.Close() // Nothing is left to save.
	})
	at := listener.Addr().(*net.TCPAddr)
	if at.IP.IsUnspecified() {
		host = "localhost"
	}
	return "http://" + net.JoinHostPort(host, strconv.Itoa(at.Port)) + "/", nil
}
