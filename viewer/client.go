package viewer

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

// window is how many frames a browser may ask for ahead: one to draw while the next travels.
const window = 2

// client is one browser tab. Apart from the channels, it belongs to the runner.
type client struct {
	frames chan *frame
	misses chan uint32 // grabs that found no body, so that the pointer pans instead

	credit     int    // frames asked for and not yet given
	seen       uint64 // the runner's revision in the last of them
	wants      overlays
	keys       scene.Keys
	mouseJoint physics.Joint
}

// serveStream talks to a browser until either side gives up.
func (s *Server) serveStream(w http.ResponseWriter, r *http.Request) {
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		return // Accept has answered.
	}
	conn.SetReadLimit(maxCommandBytes)
	c := &client{frames: make(chan *frame, window), misses: make(chan uint32, 8)}
	ctx, cancel := context.WithCancel(r.Context())
	var helpers sync.WaitGroup
	helpers.Go(func() { s.sendFrames(ctx, conn, c); cancel() })
	helpers.Go(func() { s.watch(ctx, conn); cancel() })

	s.runner.post(command{Do: verbJoin, from: c})
	fault := s.readCommands(ctx, conn, c)
	s.runner.post(command{Do: verbLeave, from: c})
	if fault != "" {
		_ = conn.Close(websocket.StatusPolicyViolation, fault) // It is dropped whether or not it hears why.
	}
	cancel()
	helpers.Wait()
	_ = conn.CloseNow() // It may be closed already.
}

// readCommands returns what was wrong with the last message, or nothing if the connection ended.
func (s *Server) readCommands(ctx context.Context, conn *websocket.Conn, c *client) (fault string) {
	for {
		kind, message, err := conn.Read(ctx)
		if err != nil {
			return ""
		}
		if kind != websocket.MessageText {
			return "commands are text"
		}
		command, err := parseCommand(message, len(s.config.Choices))
		if err != nil {
			return err.Error()
		}
		command.from = c
		s.runner.post(command)
	}
}

// watch returns when the browser stops answering, which a pulled cable would not otherwise show.
func (s *Server) watch(ctx context.Context, conn *websocket.Conn) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-s.runner.done:
			return
		case <-time.After(s.config.idleTimeout / 3):
		}
		limited, cancel := context.WithTimeout(ctx, s.config.idleTimeout*2/3)
		err := conn.Ping(limited)
		cancel()
		if err != nil {
			return
		}
	}
}

func (s *Server) sendFrames(ctx context.Context, conn *websocket.Conn, c *client) {
	out := sender{conn: conn}
	for {
		select {
		case <-ctx.Done():
			return
		case grab := <-c.misses:
			if conn.Write(ctx, websocket.MessageText, fmt.Appendf(nil, `{"missed":%d}`, grab)) != nil {
				return
			}
		case f := <-c.frames:
			err := out.send(ctx, f)
			f.release()
			if err != nil {
				return
			}
		}
	}
}

// sender remembers what a browser has, and sends what it lacks.
type sender struct {
	conn    *websocket.Conn
	about   *sceneInfo
	pages   []*page
	scratch []byte
}

func (s *sender) send(ctx context.Context, f *frame) error {
	if s.about != f.about {
		s.about, s.pages = f.about, nil
		text, err := json.Marshal(f.about)
		if err != nil {
			return err
		}
		if err := s.conn.Write(ctx, websocket.MessageText, text); err != nil {
			return err
		}
	}
	s.scratch = appendChangedPages(s.scratch[:0], s.pages, f.pages)
	s.pages = f.pages
	if len(s.scratch) > 0 {
		if err := s.conn.Write(ctx, websocket.MessageBinary, s.scratch); err != nil {
			return err
		}
	}
	message, err := f.encoded()
	if err != nil {
		return err
	}
	return s.conn.Write(ctx, websocket.MessageBinary, message)
}
