package study

import (
	_ "embed"
	"html/template"
	"io"
	"math"
	"slices"
	"sync"
)

//go:embed report.html
var reportHTML string

var reportTemplate = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("report").Funcs(template.FuncMap{
		"seconds": seconds,
		"drawing": func(f floorFigure, m floorMap, s scale) drawing { return drawing{f, m, s} },
	}).Parse(reportHTML))
})

// page is what the template shows.
type page struct {
	*Result
	Spread        Spread
	Subject       string // The first file among the inputs.
	People, Seeds string
	SeedGaps      bool
	Removed       int // People, in all runs.
	Area          float64

	TooFew     bool    // For a percentile.
	Rank       int     // Of the percentile.
	Confidence float64 // In percent: that the slowest run is no faster than the true 95th percentile.

	Curve     chart
	Ended     *chart
	Flows     []chart
	FlowSpan  int
	Exits     []exitRow
	Lines     []lineRow
	Remaining []remainingRow

	Floors       []floorFigure
	HasFlights   bool
	Density, Jam scale
}

// drawing is one of a floor's maps.
type drawing struct {
	Floor floorFigure
	Map   floorMap
	Scale scale
}

// WriteReport writes one HTML page that needs no other file and has no script. The same result gives the same bytes.
func (r *Result) WriteReport(w io.Writer) error {
	if err := r.check(); err != nil {
		return err
	}
	n := len(r.Runs)
	p := page{
		Result: r, Spread: r.Spread(), People: r.people(), TooFew: n < RunsForPercentile, Rank: percentileRank(n),
		Lines: r.lineRows(), Remaining: r.remainingRows(), Density: densityScale(), Jam: jamScale(n),
	}
	if i := slices.IndexFunc(r.Inputs, func(i Input) bool { return i.SHA256 != "" }); i >= 0 {
		p.Subject = r.Inputs[i].Value
	}
	allFaster := 1.0
	for _, run := range r.Runs {
		p.Removed += run.Removed
		allFaster = float64(allFaster * 0.95)
	}
	p.Confidence = min(99, math.Floor(float64(100*(1-allFaster))+1e-9))
	_, _, p.Area = r.Plan.Size()
	p.Seeds, p.SeedGaps = r.seedRanges()
	p.Curve, p.Ended, p.Exits = r.evacuationCurve(p.Spread), r.endedCurve(p.Spread), r.exitRows(p.Spread.TimedOut > 0)
	p.Flows, p.FlowSpan = r.flowCharts()
	p.Floors = r.floorFigures(p.Density, p.Jam)
	p.HasFlights = slices.ContainsFunc(p.Floors, func(f floorFigure) bool { return f.IsFlight })
	return reportTemplate().Execute(w, p)
}
