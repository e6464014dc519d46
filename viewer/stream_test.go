package viewer

import (
	"context"
	"net"
	"net/http"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"

	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

// These tests run on a fake clock, over pipes, with the viewer's real patience.

// pipes is a listener that a test dials in memory.
type pipes chan net.Conn

func (p pipes) Accept() (net.Conn, error) {
	if conn, open := <-p; open {
		return conn, nil
	}
	return nil, net.ErrClosed
}

func (p pipes) Close() error { close(p); return nil }

func (p pipes) Addr() net.Addr { return &net.TCPAddr{} }

func connectInMemory(t *testing.T, viewer *Viewer) *tab {
	listener, server := make(pipes), &http.Server{Handler: viewer}
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(func() { viewer.Close(); _ = server.Close() })
	return dial(t, "http://localhost", &websocket.DialOptions{HTTPClient: &http.Client{Transport: &http.Transport{
		DialContext: func(context.Context, string, string) (net.Conn, error) {
			near, far := net.Pipe()
			listener <- far
			return near, nil
		},
	}}})
}

// behindLink makes a tab answer as the page does, and receive so many bits a second.
func (b *tab) behindLink(rate int) {
	b.heard = func(bytes int) {
		time.Sleep(time.Duration(8*bytes) * time.Second / time.Duration(rate))
		b.send(`{"do":"alive"}`)
	}
}

func TestASlowLinkGetsFewerFrames(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		world, _ := lonelyBox(t)
		for i := range 25_000 {
			_, err := world.Add(physics.BodyDef{Kind: physics.Static, Position: physics.V(float64(i), 5)}, physics.Circle(0.4))
			must(t, err)
		}
		viewer := New(world, Options{Memory: -1})
		go viewer.Wait()
		b := connectInMemory(t, viewer)
		b.behindLink(200_000)
		for range 3 {
			began := time.Now()
			b.send(`{"do":"show"}`)
			if f := b.next(); len(f.bodies) != 25_001 || time.Since(began) < viewer.patience {
				t.Fatalf("%d bodies took %v, which proves nothing", len(f.bodies), time.Since(began))
			}
		}
	})
}

func TestAVanishedTabLetsGoOfItsKeysItsBodyAndThePause(t *testing.T) {
	for name, vanish := range map[string]func(*tab){"closed": func(b *tab) { _ = b.conn.CloseNow() }, "silent": func(*tab) {}} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				world, box := lonelyBox(t)
				viewer := New(world, Options{})
				var steps, keys atomic.Int64
				var asleep atomic.Bool
				go func() {
					for ; !viewer.hub.isClosed(); time.Sleep(time.Second / 10) {
						_ = world.Step(0.1)
						steps.Add(1)
						keys.Store(int64(viewer.Keys()))
						asleep.Store(world.Asleep(box))
					}
				}()
				b := connectInMemory(t, viewer)
				b.send(`{"do":"grab"}`, `{"do":"drag"}`, `{"do":"keys","keys":1}`)
				b.until(func(f seenFrame) bool { return f.Step > 20 })
				b.send(`{"do":"pause"}`)
				b.until(isPaused)
				held := steps.Load()
				vanish(b)
				if time.Sleep(grace / 2); steps.Load() != held || asleep.Load() || keys.Load() != int64(scene.KeyLeft) {
					t.Errorf("the pause, the body or the key was not held: step %d for %d", steps.Load(), held)
				}
				time.Sleep(viewer.patience + 2*grace)
				if steps.Load() == held || !asleep.Load() || keys.Load() != 0 || viewer.hub.wanted.Load() || viewer.hub.snapshotAt(int(held)) != nil {
					t.Errorf("something is still held: step %d after %d, keys %d", steps.Load(), held, keys.Load())
				}
				viewer.Close()
				time.Sleep(time.Second)
			})
		})
	}
}

func TestATabIsToldThatTheProgramDoesNotStep(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		world, _ := lonelyBox(t)
		viewer := New(world, Options{})
		time.AfterFunc(30*time.Second+beat/2, viewer.Sync)
		b := connectInMemory(t, viewer)
		b.behindLink(1e9)
		if b.next(); b.idle != 30 {
			t.Errorf("it was told of %d idle seconds", b.idle)
		}
	})
}
