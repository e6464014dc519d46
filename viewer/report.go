package viewer

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

// report is what the inspector says about a thing. Its figures are text, so the page needs to know nothing about them.
type report struct {
	Thing    thing       `json:"thing"`
	Title    string      `json:"title"`
	Kind     string      `json:"kind"`
	Body     int         `json:"body"` // the index to highlight, or -1
	At       *[2]float64 `json:"at"`   // from the origin; nil if the thing does not exist at this moment
	Sections []section   `json:"sections"`
	Drawn    []region    `json:"drawn"` // a route, and forces
	Speeds   plot        `json:"speeds"`
}

type section struct {
	Title string `json:"title"`
	Rows  []row  `json:"rows"`
}

// row is a label and a value. One with no value is a sentence. A link is something that the row selects.
type row struct {
	Label string `json:"label"`
	Value string `json:"value"`
	Link  thing  `json:"link"`
}

// mostRows bounds each list in a report.
const mostRows = 12

func (r *report) add(title string, rows ...row) {
	if len(rows) > 0 {
		r.Sections = append(r.Sections, section{title, rows})
	}
}

func abridged(rows []row, count int) []row {
	if rows = rows[:min(len(rows), mostRows)]; count > len(rows) {
		return append(rows, row{Label: fmt.Sprintf("And %d more.", count-len(rows))})
	}
	return rows
}

func (v *sight) report(t thing) *report {
	r := &report{Thing: t, Title: v.session.labelOf(t), Kind: "not in the world at this step", Body: -1}
	if t.isJoint() {
		v.reportJoint(r, t.joint)
	} else {
		v.reportBody(r, t.body)
	}
	return r
}

func (v *sight) locate(r *report, at geom.Vec) {
	at = at.Sub(v.session.origin)
	r.At = &[2]float64{at.X, at.Y}
}

// figure has five significant digits, or more before the point.
func figure(x float64) string {
	if size := math.Abs(x); size >= 1e5 && size < 1e12 {
		return strconv.FormatFloat(x, 'f', 0, 64)
	}
	return strconv.FormatFloat(x+0, 'g', 5, 64)
}

// measure is for places and motions. A place on a map needs all its digits, and the trembling of a body at rest none.
func measure(x float64) string {
	switch size := math.Abs(x); {
	case size < 1e-7:
		return "0"
	case size < 1:
		return strconv.FormatFloat(x, 'g', 4, 64)
	}
	return strconv.FormatFloat(math.Round(x*1e4)/1e4, 'f', -1, 64)
}

func pair(p geom.Vec) string { return measure(p.X) + ", " + measure(p.Y) }

// forcePair leaves out a part that is lost in the rounding of the other.
func (v *sight) forcePair(force geom.Vec) string {
	part := func(x float64) string {
		if math.Abs(x) < 1e-5*force.Len() {
			return "0"
		}
		return figure(x)
	}
	return part(force.X) + ", " + part(force.Y) + v.unit("N")
}

// unit is empty in a world that is not in metres.
func (v *sight) unit(name string) string {
	if !v.session.about.Metric {
		return ""
	}
	return " " + name
}

func (v *sight) speed(x float64) string { return measure(x) + v.unit("m/s") }

func (v *sight) force(x float64) string { return figure(x) + v.unit("N") }

// settings lists the fields of a definition that are set, but for some. So a new field needs no change here.
func settings(prefix string, def reflect.Value, except ...string) (rows []row) {
	for field, value := range def.Fields() {
		if slices.Contains(except, field.Name) || !field.IsExported() || value.IsZero() {
			continue
		}
		r := row{Label: inWords(prefix + field.Name)}
		switch setting := value.Interface().(type) {
		case bool:
			r.Value = "yes"
		case float64:
			r.Value = figure(setting)
		case physics.Optional:
			r.Value = figure(setting.Or(0))
		case geom.Vec:
			r.Value = pair(setting)
		default:
			if value.Kind() == reflect.Struct {
				rows = append(rows, settings(prefix+field.Name, value)...)
				continue
			}
			r.Value = fmt.Sprint(setting)
		}
		rows = append(rows, r)
	}
	return rows
}

// inWords turns MaxForce into "Max force", and FixedX into "Fixed X".
func inWords(name string) string {
	var words strings.Builder
	for i, letter := range name {
		if i > 0 && unicode.IsUpper(letter) {
			if words.WriteByte(' '); i < len(name)-1 {
				letter = unicode.ToLower(letter)
			}
		}
		words.WriteRune(letter)
	}
	return words.String()
}
