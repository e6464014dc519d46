package viewer

import (
	"encoding/binary"
	"encoding/json"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/jostle/jostle/internal/inspect"
	"github.com/jostle/jostle/internal/record"
)

// The first word of a binary message. page/wire.js reads both kinds.
const (
	pagesMessage = 1
	frameMessage = 2
)

// A frame's message is little-endian 32-bit words:
//
//	frameMessage, the number of body indices, of joints, of contacts, of links of force chains, of particles
//	for each body index: x, y, tan(angle/2) with the angle mirrored into ±90°, look
//	inspect.JointSample for each joint; inspect.ContactSample for each contact; chainSample for each link
//	particleSample for each particle
//	the header, as JSON, to the end
//
// A look is the activity in bits 0 to 2, mirroredFlag, a hash of the island in bits 8 to 15, and the
// upper half of the squared speed's bits.
const (
	bodyBytes    = 16
	mirroredFlag = 1 << 3 // the cosine is negative
)

// header is the small part of a frame.
type header struct {
	summary

	Paused   bool   `json:"paused"`
	Rewound  bool   `json:"rewound"`  // this is a moment of the past
	Finished bool   `json:"finished"` // the program takes no more steps
	Playable bool   `json:"playable"` // something reads the keys
	Fault    string `json:"fault"`

	Timeline  timelineInfo `json:"timeline"`
	Incidents []row        `json:"incidents,omitempty"` // of this moment

	Particles int      `json:"particles"`
	Spacing   float64  `json:"spacing,omitempty"` // between them
	Liquids   []string `json:"liquids,omitempty"`

	Pages   int       `json:"pages"`
	Walled  bool      `json:"walled"` // the walls of the bounds still stand
	Cells   []float64 `json:"cells,omitempty"`
	StageMs []float64 `json:"stageMs,omitempty"` // means over the steps since the last frame
	Regions []region  `json:"regions,omitempty"`
}

// summary is what a world says of itself after a step, and a snapshot does not hold.
type summary struct {
	Step   int     `json:"step"`
	Time   float64 `json:"time"`
	Status string  `json:"status"`

	Awake    int `json:"awake"`
	Asleep   int `json:"asleep"`
	Contacts int `json:"contacts"`
	Islands  int `json:"islands"`
}

// frame is a world at one moment. The stepping goroutine fills it, and the first sender to need it encodes it.
type frame struct {
	about      *sceneInfo
	pages      []*page
	header     header
	bodies     []inspect.BodySample
	activities []inspect.Activity // by body index
	islands    []record.BodyIndex // by body index, or empty
	joints     []inspect.JointSample
	contacts   []inspect.ContactSample
	chains     []chainSample
	particles  []particleSample

	encoding sync.Mutex
	message  []byte // empty until encoded

	holders atomic.Int32
	home    chan<- *frame
}

func (f *frame) reset() {
	f.header = header{Cells: f.header.Cells[:0], StageMs: f.header.StageMs[:0]}
	f.islands, f.joints, f.contacts, f.chains, f.message = f.islands[:0], f.joints[:0], f.contacts[:0], f.chains[:0], f.message[:0]
}

// release lets the hub reuse the frame once no one holds it.
func (f *frame) release() {
	if f.holders.Add(-1) == 0 {
		select {
		case f.home <- f:
		default:
		}
	}
}

// weight is about how many bodies would cost as much to stream.
func (f *frame) weight() int {
	return len(f.activities) + len(f.islands) + 4*len(f.joints) + 3*len(f.contacts) + len(f.particles) + 6*len(f.chains)
}

func (f *frame) encoded() ([]byte, error) {
	f.encoding.Lock()
	defer f.encoding.Unlock()
	if len(f.message) > 0 {
		return f.message, nil
	}
	m := appendWords(f.message, frameMessage, uint32(len(f.activities)), uint32(len(f.joints)), uint32(len(f.contacts)), uint32(len(f.chains)), uint32(len(f.particles)))
	start, size := len(m), bodyBytes*len(f.activities)
	m = slices.Grow(m, size)[:start+size]
	f.encodeBodies(m[start:])
	f.header.Pages = len(f.pages)
	for i := range f.joints {
		m = appendFloats(m, f.joints[i][:]...)
	}
	for i := range f.contacts {
		m = appendFloats(m, f.contacts[i][:]...)
	}
	for i := range f.chains {
		m = appendFloats(m, f.chains[i][:]...)
	}
	for i := range f.particles {
		m = appendFloats(m, f.particles[i][:]...)
	}
	text, err := json.Marshal(&f.header)
	if err != nil {
		return nil, err
	}
	f.message = append(m, text...)
	return f.message, nil
}

// hue mixes twice, or equal islands made one after another could all get like colours.
func hue(island record.BodyIndex) uint8 {
	h := uint32(island) * 0x9e3779b9
	return uint8((h ^ h>>15) * 0x85ebca6b >> 24)
}

// encodeBodies puts the samples in the order of index, by which shapes find them.
func (f *frame) encodeBodies(out []byte) {
	if len(f.bodies) < len(f.activities) {
		clear(out)
	}
	for i := range f.bodies {
		b := &f.bodies[i]
		activity, cos := f.activities[b.Body], math.Float32bits(b.Cos)
		look := math.Float32bits(b.SpeedSq)&0xffff0000 | cos>>31*mirroredFlag | uint32(activity)
		if len(f.islands) > 0 {
			look |= uint32(hue(f.islands[b.Body])) << 8
		}
		words := (*[bodyBytes]byte)(out[bodyBytes*int(b.Body):])
		binary.LittleEndian.PutUint32(words[0:], math.Float32bits(b.X))
		binary.LittleEndian.PutUint32(words[4:], math.Float32bits(b.Y))
		binary.LittleEndian.PutUint32(words[8:], math.Float32bits(b.Sin/(1+math.Float32frombits(cos&^(1<<31)))))
		binary.LittleEndian.PutUint32(words[12:], look)
	}
}
