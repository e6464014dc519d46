package study

import (
	"fmt"
	"math"
	"slices"

	"github.com/jostle/jostle/geom"
)

// curvePoints is the most times at which a curve is drawn.
const curvePoints = 400

// chart is a line over time, in a band from the least to the most of any run.
type chart struct {
	Axes       axes
	Title      string
	Line, Band string
	Marks      []mark
}

// mark is a labelled vertical line.
type mark struct {
	X     float64
	Label string
}

// duration returns the time of the longest run, in whole seconds.
func (r *Result) duration() (seconds int) {
	for _, run := range r.Runs {
		seconds = max(seconds, int(math.Ceil(run.Seconds)))
	}
	return max(seconds, 1)
}

// leftBetween returns how many left after one second and by another.
func (e *ExitUse) leftBetween(from, to int) (count int) {
	for _, n := range e.BySecond[min(from, len(e.BySecond)):min(to, len(e.BySecond))] {
		count += n
	}
	return count
}

// band gathers the points of a chart.
type band struct{ least, middle, most []geom.Vec }

func (b *band) add(time, least, middle, most float64) {
	b.least, b.middle, b.most = append(b.least, geom.V(time, least)), append(b.middle, geom.V(time, middle)), append(b.most, geom.V(time, most))
}

func (b *band) chart(a axes) chart {
	slices.Reverse(b.least)
	return chart{Axes: a, Line: a.line(b.middle...), Band: a.line(slices.Concat(b.most, b.least)...) + "Z"}
}

// evacuationCurve shows how many are out at each time.
func (r *Result) evacuationCurve(spread Spread) chart {
	end, people := r.duration(), 10
	for _, run := range r.Runs {
		people = max(people, run.Agents)
	}
	var b band
	b.add(0, 0, 0, 0)
	out, step := make([]float64, len(r.Runs)), (end+curvePoints-1)/curvePoints
	for from := 0; from < end; from += step {
		for i, run := range r.Runs {
			for j := range run.Exits {
				out[i] += float64(run.Exits[j].leftBetween(from, from+step))
			}
		}
		sorted := slices.Sorted(slices.Values(out))
		b.add(float64(min(from+step, end)), sorted[0], medianOf(sorted), sorted[len(sorted)-1])
	}
	box := geom.AABB{Max: geom.V(1.02*float64(end), 1.04*float64(people))}
	c := b.chart(chartAxes(box, wideFigure, 340, "Time (s)", "People out"))
	r.markTimes(&c, spread)
	return c
}

// markTimes marks the time limit if a run reached it, or else the 95th percentile if there is one.
func (r *Result) markTimes(c *chart, spread Spread) {
	if i := slices.IndexFunc(r.Runs, func(run Run) bool { return run.TimedOut }); i >= 0 {
		c.Marks = []mark{{c.Axes.x(r.Runs[i].Seconds), "time limit"}}
	} else if p95 := spread.Seconds.P95; p95 != nil {
		c.Marks = []mark{{c.Axes.x(*p95), "95th percentile"}}
	}
}

// endedCurve shows the share of the runs that have ended by each time. It is nil for one run, or if none ended.
func (r *Result) endedCurve(spread Spread) *chart {
	if len(r.Runs) < 2 || spread.Seconds.Min == nil {
		return nil
	}
	var times []float64
	last := 0.0
	for _, run := range r.Runs {
		if last = max(last, run.Seconds); !run.TimedOut {
			times = append(times, run.Seconds)
		}
	}
	slices.Sort(times)
	margin := max(1, float64((last-times[0])/16))
	box := geom.AABB{Min: geom.V(max(0, times[0]-margin), 0), Max: geom.V(last+margin, 104)}
	points := []geom.Vec{box.Min}
	for i, t := range times {
		points = append(points, geom.V(t, points[len(points)-1].Y), geom.V(t, float64(100*(i+1))/float64(len(r.Runs))))
	}
	points = append(points, geom.V(last, points[len(points)-1].Y))
	c := chart{Axes: chartAxes(box, wideFigure, 250, "Evacuation time (s)", "Runs ended (%)")}
	c.Line = c.Axes.line(points...)
	r.markTimes(&c, spread)
	return &c
}

// flowCharts show the flow at each exit that was used, all on the same axes, in spans of so many seconds.
func (r *Result) flowCharts() (charts []chart, span int) {
	end := r.duration()
	span = int(roundStep(max(5, float64(end)/40)))
	bands, highest := make([]band, len(r.Plan.Exits)), 0.5
	flows := make([]float64, len(r.Runs))
	for exit := range bands {
		for from := 0; from < end; from += span {
			to := min(from+span, end)
			for i, run := range r.Runs {
				seconds := span
				if run.TimedOut { // Nothing is known of the rest of the span.
					seconds = to - from
				}
				flows[i] = float64(run.Exits[exit].leftBetween(from, to)) / float64(seconds)
			}
			for _, time := range [...]int{from, to} {
				bands[exit].add(float64(time), slices.Min(flows), meanOf(flows), slices.Max(flows))
			}
			highest = max(highest, slices.Max(flows))
		}
	}
	a := chartAxes(geom.AABB{Max: geom.V(float64(end), 1.05*highest)}, narrowFigure, 190, "Time (s)", "People a second")
	for exit := range bands {
		if slices.ContainsFunc(r.Runs, func(run Run) bool { return run.Exits[exit].Count > 0 }) {
			c := bands[exit].chart(a)
			c.Title = fmt.Sprintf("Exit %d", exit+1)
			charts = append(charts, c)
		}
	}
	return charts, span
}
