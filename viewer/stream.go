package viewer

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"time"

	"github.com/coder/websocket"
)

// Each side takes whatever it hears as a sign of life. The server sends something every beat, and cuts long messages into
// parts; the page answers what it receives, about once a beat. A ping would wait behind a frame, which on a slow link can
// take longer than any fair patience.
const (
	beat     = time.Second
	partSize = 64 << 10
)

// message is a text message to the page, with one field set. page/wire.js reads it.
type message struct {
	About *sceneInfo `json:"about,omitempty"` // comes before a scene's first frame
	Notes *notes     `json:"notes,omitempty"` // go with the next frame
	Long  int        `json:"long,omitempty"`  // The next binary messages are the parts of one that has so many bytes.
	Idle  *int       `json:"idle,omitempty"`  // every beat: for how many the world's goroutine has not called in
}

// serveStream talks to a browser until either side gives up.
func (v *Viewer) serveStream(w http.ResponseWriter, r *http.Request) {
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		return // Accept has answered.
	}
	conn.SetReadLimit(maxCommandBytes)
	ctx, cancel := context.WithCancel(v.closed)
	c, sent := newClient(), make(chan struct{})
	go func() {
		defer close(sent)
		defer cancel()
		v.sendFrames(ctx, conn, c)
	}()

	v.hub.join(c)
	fault := v.readCommands(ctx, conn, c)
	v.hub.leave(c)
	if fault != "" {
		_ = conn.Close(websocket.StatusPolicyViolation, fault) // It is dropped whether or not it hears why.
	}
	cancel()
	<-sent
	_ = conn.CloseNow() // It may be closed already.
}

// readCommands returns what was wrong with the last message, or nothing if the connection ended or fell silent.
func (v *Viewer) readCommands(ctx context.Context, conn *websocket.Conn, c *client) (fault string) {
	for {
		patient, cancel := context.WithTimeout(ctx, v.patience)
		kind, text, err := conn.Read(patient)
		cancel()
		if err != nil {
			return ""
		}
		if kind != websocket.MessageText {
			return "commands are text"
		}
		command, err := parseCommand(text, v.choices)
		if err != nil {
			return err.Error()
		}
		v.hub.handle(c, command)
	}
}

func (v *Viewer) sendFrames(ctx context.Context, conn *websocket.Conn, c *client) {
	out, beats := sender{conn: conn}, time.NewTicker(beat)
	defer beats.Stop()
	visits, idle := v.hub.visits.Load(), 0
	for out.err == nil {
		select {
		case <-ctx.Done():
			return
		case <-beats.C:
			if idle++; v.hub.visits.Load() != visits {
				visits, idle = v.hub.visits.Load(), 0
			}
			out.text(ctx, message{Idle: &idle})
		case d := <-c.deliveries:
			out.deliver(ctx, d)
			d.frame.release()
		}
	}
}

// sender remembers what a browser has, and sends what it lacks. After an error it sends nothing.
type sender struct {
	conn    *websocket.Conn
	about   *sceneInfo
	pages   []*page
	scratch []byte
	err     error
}

func (s *sender) deliver(ctx context.Context, d delivery) {
	f := d.frame
	if s.about != f.about {
		s.about, s.pages = f.about, nil
		s.text(ctx, message{About: f.about})
	}
	if d.notes != (notes{}) {
		s.text(ctx, message{Notes: &d.notes})
	}
	s.scratch, s.pages = appendChangedPages(s.scratch[:0], s.pages, f.pages), f.pages
	s.binary(ctx, s.scratch)
	if s.err == nil {
		var encoded []byte
		encoded, s.err = f.encoded()
		s.binary(ctx, encoded)
	}
}

func (s *sender) text(ctx context.Context, m message) {
	var text []byte
	if s.err == nil {
		text, s.err = json.Marshal(m)
	}
	if s.err == nil {
		s.err = s.conn.Write(ctx, websocket.MessageText, text)
	}
}

func (s *sender) binary(ctx context.Context, data []byte) {
	if len(data) > partSize {
		s.text(ctx, message{Long: len(data)})
	}
	for part := range slices.Chunk(data, partSize) {
		if s.err == nil {
			s.err = s.conn.Write(ctx, websocket.MessageBinary, part)
		}
	}
}
