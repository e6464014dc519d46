package scene

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"maps"
	"math"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/tuning"
	"github.com/jostle/jostle/internal/wire"
	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene/internal/scenefile"
)

// docs/snapshots.md describes the format. Every later release must read these sections as they are
// written here: add sections, and raise the version, but never change one.
const (
	checkpointMagic   = "JOSTLECP"
	checkpointVersion = 1

	worldMagic = "JOSTLEWD"
	crowdMagic = "JOSTLECR"
	fluidMagic = "JOSTLEFL"
)

func checkpointFormat() wire.Format {
	return wire.Format{Magic: checkpointMagic, Version: checkpointVersion}
}

func startsAs(data []byte, magic string) bool { return bytes.HasPrefix(data, []byte(magic)) }

// IsCheckpoint tells from the first 8 bytes of a file whether it is meant as a checkpoint.
func IsCheckpoint(start []byte) bool { return startsAs(start, checkpointMagic) }

// IsSnapshot tells from the first 8 bytes of a file whether it is meant as the snapshot of a world, a crowd or a fluid.
// One that is cut short within them counts as one, so that its error says so.
func IsSnapshot(start []byte) bool {
	return len(start) > 0 && slices.ContainsFunc([]string{worldMagic, crowdMagic, fluidMagic}, func(magic string) bool {
		return startsAs(start, magic[:min(len(start), len(magic))])
	})
}

// checkpoint is one that has been read. Only its snapshot has yet to be checked.
type checkpoint struct {
	recipe recipe
	taken  int
	setup  Setup // Without Config and Populate.
	note   string
	names  map[physics.Body]string

	file     *fileState // Nil unless a scene file is needed to go on.
	code     *codeState // Nil unless Go code is.
	snapshot []byte
}

// recipe is what a run first started from, however often it has been resumed.
type recipe struct {
	name, about   string
	warmup, steps int
	bodies        int
	seed          uint64
}

type fileState struct {
	name, text string
	progress   scenefile.Progress
}

type codeState struct {
	variables []variable
	events    string // Of the last step, for BeforeStep to read.
}

func (s *Simulation) writeCheckpoint(buf []byte, code *codeState) []byte {
	out, r, setup := checkpointFormat().Begin(buf), &s.recipe, &s.Setup
	out.Section("SCEN")
	for _, text := range [...]string{r.name, r.about, setup.Watch, setup.Help, s.Note} {
		out.Text(text)
	}
	for _, count := range [...]int{s.taken, r.warmup, r.steps, r.bodies} {
		out.U64(uint64(max(count, 0)))
	}
	out.U64(r.seed)
	out.F64(setup.Dt, setup.View.Min.X, setup.View.Min.Y, setup.View.Max.X, setup.View.Max.Y)
	out.Bool(setup.YDown)
	out.Bool(setup.ForceChains)

	out.Section("NAME")
	writeNames(&out, s.names)
	if file := s.resumingFile(); file != nil {
		out.Section("FILE")
		name, text := file.Source()
		out.Text(name)
		out.Text(text)
		file.SaveProgress(&out)
	}
	if code != nil {
		out.Section("CODE")
		out.Len(len(code.variables))
		for _, v := range code.variables {
			out.Text(v.name)
			out.Text(v.value)
		}
		out.Text(code.events)
	}
	out.Section("SNAP")
	out.Embed(s.appendSnapshot)
	return out.Finish()
}

func readCheckpoint(data []byte) (*checkpoint, error) {
	sections, err := checkpointFormat().Open(data)
	if err != nil {
		return nil, err
	}
	c := new(checkpoint)
	scene, names, file, code, snapshot := sections.Find("SCEN"), sections.Find("NAME"), sections.Find("FILE"), sections.Find("CODE"), sections.Find("SNAP")
	c.readScene(&scene)
	c.names, c.snapshot = readNames(&names), snapshot.Rest()
	if !file.Empty() {
		c.file = &fileState{name: file.Text(), text: file.Text(), progress: scenefile.ReadProgress(&file)}
	}
	if !code.Empty() {
		c.code = new(codeState)
		for range code.Count(8) {
			c.code.variables = append(c.code.variables, variable{code.Text(), code.Text()})
		}
		c.code.events = code.Text()
	}
	return c, cmp.Or(scene.Close(), names.Close(), file.Close(), code.Close())
}

func (c *checkpoint) readScene(in *wire.Reader) {
	r, setup := &c.recipe, &c.setup
	for _, text := range [...]*string{&r.name, &r.about, &setup.Watch, &setup.Help, &c.note} {
		*text = in.Text()
	}
	for _, count := range [...]*int{&c.taken, &r.warmup, &r.steps, &r.bodies} {
		n := in.Tally()
		in.Require(n <= math.MaxInt/2, "a count is out of range")
		*count = int(n)
	}
	in.Require(r.bodies <= maxBodies, "there are too many bodies")
	r.seed, setup.Dt, setup.View = in.U64(), in.Between(0, tuning.MaxDt), geom.AABB{Min: in.Vec(), Max: in.Vec()}
	setup.YDown, setup.ForceChains = in.Bool(), in.Bool()
}

const handleSize = 8

// writeNames writes each name once, with its bodies, since a fill gives thousands the same.
func writeNames(out *wire.Writer, names map[physics.Body]string) {
	named := map[string][]uint64{}
	var handle [handleSize]byte
	for body, name := range names {
		_, _ = body.AppendBinary(handle[:0]) // which never fails
		named[name] = append(named[name], binary.LittleEndian.Uint64(handle[:]))
	}
	out.Len(len(named))
	for _, name := range slices.Sorted(maps.Keys(named)) {
		handles := named[name]
		slices.Sort(handles)
		out.Text(name)
		out.Len(len(handles))
		for _, h := range handles {
			out.U64(h)
		}
	}
}

func readNames(in *wire.Reader) map[physics.Body]string {
	names := map[physics.Body]string{}
	for range in.Count(8) {
		name := in.Text()
		for range in.Count(handleSize) {
			var body physics.Body
			in.Require(body.UnmarshalBinary(in.Next(handleSize)) == nil, "a handle is impossible")
			names[body] = name
		}
	}
	return names
}
