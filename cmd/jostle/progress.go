package main

import (
	"io"
	"time"

	"github.com/schollz/progressbar/v3"
)

// progressPeriod is the time between two drawings of a bar, and before the first: a short run shows none.
const progressPeriod = 100 * time.Millisecond

// progress is a bar that makes way for lines of results. It is a courtesy, so a failure to draw is ignored.
type progress struct {
	bar   *progressbar.ProgressBar // Nil if no one is watching.
	drawn time.Time
}

func (c console) startProgress(steps int) *progress {
	if c.progress == io.Discard || steps == 0 {
		return &progress{}
	}
	bar := progressbar.NewOptions(steps,
		progressbar.OptionSetWriter(c.progress),
		progressbar.OptionSetWidth(24),
		progressbar.OptionShowCount(),
		progressbar.OptionShowIts(),
		progressbar.OptionSetItsString("steps"),
	)
	bar.StartWithoutRender()
	return &progress{bar, time.Now()}
}

func (p *progress) show(step int) {
	if p.bar != nil && time.Since(p.drawn) >= progressPeriod {
		p.drawn = time.Now()
		_ = p.bar.Set(step)
	}
}

func (p *progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
