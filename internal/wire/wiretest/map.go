package wiretest

import (
	"encoding/binary"
	"math"
	"strings"
)

// Map lists the fields of a snapshot, as far as it follows its format.
type Map struct {
	Names  []string           // such as "BODY.spin", in the order in which they first appear
	Fields map[string][]Field // by name
	Whole  bool               // every section was there, and as long as its fields

	data    []byte
	at, end int // within the open section
	tag     string
}

func newMap(snapshot []byte) *Map {
	return &Map{Fields: map[string][]Field{}, Whole: true, data: snapshot, at: headerSize, end: headerSize}
}

func (m *Map) section(tag string) {
	rest := m.data[min(m.end, len(m.data)):]
	m.Whole = m.Whole && m.at == m.end && len(rest) >= sectionSize && string(rest[:4]) == tag &&
		binary.LittleEndian.Uint64(rest[4:]) <= uint64(len(rest)-sectionSize)
	if m.Whole {
		m.tag, m.at = tag+".", m.end+sectionSize
		m.end = m.at + int(binary.LittleEndian.Uint64(rest[4:]))
	}
}

// hasNext reports whether the next section has a tag, for one that may be left out.
func (m *Map) hasNext(tag string) bool {
	return m.end+4 <= len(m.data) && string(m.data[m.end:m.end+4]) == tag
}

// take notes a field for each of some names, which spaces separate, and returns the bits of the last.
func (m *Map) take(kind kind, size int, names string) (bits uint64) {
	for name := range strings.SplitSeq(names, " ") {
		if m.Whole = m.Whole && m.at+size <= m.end; !m.Whole {
			return 0
		}
		f, name := Field{kind, m.at, size}, m.tag+name
		if m.Fields[name] == nil {
			m.Names = append(m.Names, name)
		}
		m.Fields[name], m.at, bits = append(m.Fields[name], f), m.at+size, f.Get(m.data)
	}
	return bits
}

func (m *Map) f64(names string)       { m.take(number, 8, names) }
func (m *Map) f32(names string)       { m.take(number, 4, names) }
func (m *Map) index(names string) int { return int(int32(m.take(index, 4, names))) }
func (m *Map) flag(names string) bool { return m.take(boolean, 1, names) != 0 }

// list reads a count, calls item so many times, and returns it.
func (m *Map) list(name string, item func()) int {
	length := int(int32(m.take(count, 4, name)))
	m.repeat(length, item)
	return length
}

func (m *Map) repeat(times int, item func()) {
	for ; times > 0 && m.Whole; times-- {
		item()
	}
}

func (m *Map) handles(of string) (alive, retired int) {
	if m.Whole && m.at+4 <= m.end && binary.LittleEndian.Uint32(m.data[m.at:]) == math.MaxUint32 {
		alive = m.tidiedHandles(of)
	} else {
		m.list(of+"Indices", func() { alive += int(m.take(code, 4, of+"Generation") & 1) })
		m.list(of+"FreeCount", func() { m.index(of + "Free") })
	}
	retired = m.list(of+"RetiredCount", func() { m.index(of + "Retired") })
	m.list(of+"AgedCount", func() { m.index(of + "Aged") })
	return alive, retired
}

// tidiedHandles follows the generations and free indices of a table that holds them in runs.
func (m *Map) tidiedHandles(of string) (alive int) {
	m.take(opaque, 4, of+"Tidied")
	m.take(code, 4, of+"Floor")
	m.index(of + "TidyCount")
	m.list(of+"GenerationRuns", func() {
		generation := m.take(code, 4, of+"RunGeneration")
		alive += int(generation&1) * m.index(of+"RunLength")
	})
	m.list(of+"FreeRuns", func() { m.index(of + "FreeRunFirst " + of + "FreeRunLength") })
	return alive
}
