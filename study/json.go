package study

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// format is the version of the layout under the key "study".
const format = 1

// document is a result as JSON. Its first keys are those of the first run.
type document struct {
	Run
	Spread *Spread  `json:"spread,omitempty"`
	Runs   []Run    `json:"runs,omitempty"`
	Study  *details `json:"study"`
}

// details is what a report needs besides the runs.
type details struct {
	Format  int       `json:"format"`
	Version string    `json:"version"`
	Inputs  []Input   `json:"inputs"`
	Plan    Plan      `json:"plan"`
	Left    [][][]int `json:"left"` // By run and exit: ExitUse.BySecond, from the second in which the first one left.
	Maps    []strip   `json:"maps"`
}

// strip is cells that follow each other in a row.
type strip struct {
	At      [3]int `json:"at"`            // The floor, column and row of the first.
	Density []int  `json:"density"`       // In tenths.
	Jam     []int  `json:"jam,omitempty"` // Without the zeros at its end.
}

// WriteJSON writes the result on one line, as docs/crowd-command.md describes it.
func (r *Result) WriteJSON(w io.Writer) error {
	if err := r.check(); err != nil {
		return err
	}
	d := document{Run: r.Runs[0], Study: &details{Format: format, Version: r.Version, Inputs: r.Inputs, Plan: r.Plan, Maps: stripsOf(r.Cells)}}
	if !r.single || len(r.Runs) > 1 {
		d.Runs, d.Spread = r.Runs, new(r.Spread())
	}
	for _, run := range r.Runs {
		left := make([][]int, len(run.Exits))
		for i, e := range run.Exits {
			left[i] = append([]int{}, e.BySecond[min(secondOf(e.First), len(e.BySecond)):]...)
		}
		d.Study.Left = append(d.Study.Left, left)
	}
	return json.NewEncoder(w).Encode(d)
}

func stripsOf(cells []Cell) []strip {
	strips := []strip{}
	for _, c := range cells {
		if n := len(strips); n == 0 || strips[n-1].At != [3]int{c.Floor, c.Column - len(strips[n-1].Density), c.Row} {
			strips = append(strips, strip{At: [3]int{c.Floor, c.Column, c.Row}})
		}
		s := &strips[len(strips)-1]
		if c.JamSeconds > 0 {
			s.Jam = append(append(s.Jam, make([]int, len(s.Density)-len(s.Jam))...), c.JamSeconds)
		}
		s.Density = append(s.Density, int(math.Round(c.PeakDensity*10)))
	}
	return strips
}

// Read returns the results that [Result.WriteJSON] wrote: one or more, in a row or in a JSON array. The text may be
// UTF-8, or UTF-16 with a byte-order mark. A text with no result is an error, since that is what a failed job leaves.
func Read(r io.Reader) (results []*Result, err error) {
	text, err := io.ReadAll(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	if err != nil {
		return nil, err
	}
	for decoder := json.NewDecoder(bytes.NewReader(text)); ; {
		rest := bytes.TrimLeft(text[decoder.InputOffset():], " \t\r\n")
		if len(rest) == 0 {
			break
		}
		documents, err := decodeNext(decoder, rest)
		for i := 0; i < len(documents) && err == nil; i++ {
			var result *Result
			result, err = documents[i].result()
			results = append(results, result)
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", 1+bytes.Count(text[:len(text)-len(rest)], []byte("\n")), err)
		}
	}
	if len(results) == 0 {
		return nil, errors.New("it holds no result: did its job fail?")
	}
	return results, nil
}

// decodeNext reads an object or an array of them. rest is the text that the decoder has yet to read.
func decodeNext(decoder *json.Decoder, rest []byte) (documents []document, err error) {
	switch rest[0] {
	case '[':
		err = decoder.Decode(&documents)
	case '{':
		documents = make([]document, 1)
		err = decoder.Decode(&documents[0])
	default:
		line, _, _ := bytes.Cut(rest, []byte("\n"))
		return nil, fmt.Errorf("found %.40q, want only what jostle crowd --json prints", line)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil, fmt.Errorf("not a result of jostle crowd --json: %q cannot be a JSON %s", strings.TrimPrefix(wrong.Field, "Run."), wrong.Value)
	} else if errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, errors.New("the result is cut short: was its job stopped?")
	} else if err != nil {
		return nil, fmt.Errorf("not valid JSON: %w", err)
	}
	return documents, nil
}

func (d *document) result() (*Result, error) {
	s := d.Study
	switch {
	case s == nil:
		return nil, errors.New(`there is no key "study": this is not from jostle crowd --json, or is from a version that had no reports`)
	case s.Format != format:
		return nil, fmt.Errorf("it comes from Jostle %s and has format %d, and this version reads format %d", s.Version, s.Format, format)
	}
	r := &Result{Version: s.Version, Inputs: s.Inputs, Plan: s.Plan, Runs: d.Runs, single: d.Runs == nil}
	if r.single {
		r.Runs = []Run{d.Run}
	}
	if !slices.EqualFunc(r.Runs, s.Left, func(run Run, left [][]int) bool { return len(run.Exits) == len(left) }) {
		return nil, damaged(`"left" does not match the runs`)
	}
	for i, run := range r.Runs {
		for j, left := range s.Left[i] {
			if e := &run.Exits[j]; len(left) > 0 && e.First >= 0 && e.First <= longestRun {
				e.BySecond = append(make([]int, secondOf(e.First)), left...)
			}
		}
	}
	for _, row := range s.Maps {
		for i, tenths := range row.Density {
			c := Cell{Floor: row.At[0], Column: row.At[1] + i, Row: row.At[2], PeakDensity: float64(tenths) / 10}
			if i < len(row.Jam) {
				c.JamSeconds = row.Jam[i]
			}
			r.Cells = append(r.Cells, c)
		}
	}
	return r, r.check()
}
