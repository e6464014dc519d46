package study_test

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/study"
)

func reportOf(t *testing.T, r *study.Result) string {
	t.Helper()
	var page strings.Builder
	if err := r.WriteReport(&page); err != nil {
		t.Fatal(err)
	}
	if broken := regexp.MustCompile(`NaN|Inf\b|ZgotmplZ|%!`).FindString(page.String()); broken != "" {
		t.Errorf("the report holds %q", broken)
	}
	return page.String()
}

// textOf returns a page's words without its tags.
func textOf(page string) string {
	return strings.Join(strings.Fields(regexp.MustCompile(`<[^>]*>`).ReplaceAllString(page, " ")), " ")
}

// walkers returns runs of one person, of which the first ones end after 1, 2, 3 ... seconds and the rest time out.
func walkers(t *testing.T, ended, timedOut int) *study.Result {
	t.Helper()
	r := run(t, study.Study{Scenario: room(1), MaxSeconds: physics.Some(0)})
	r.Runs = nil
	for i := range ended + timedOut {
		run := study.Run{Seed: uint64(i + 1), Agents: 1, Seconds: 50, TimedOut: true, Remaining: []study.Person{{ID: 7, X: 2, Y: 3}}, Exits: []study.ExitUse{{}}}
		if i < ended {
			run.Evacuated, run.Seconds, run.TimedOut, run.Remaining = 1, float64(i+1), false, nil
			run.Exits[0] = study.ExitUse{Count: 1, First: run.Seconds, Last: run.Seconds, BySecond: append(make([]int, i), 1)}
		}
		r.Runs = append(r.Runs, run)
	}
	return r
}

func TestReportSaysWhatIsKnown(t *testing.T) {
	for _, c := range []struct {
		ended, timedOut int
		want            []string
	}{
		{1, 0, []string{"Evacuation time 1.0 s 95th percentile too few runs"}},
		{0, 1, []string{"The run timed out", "Evacuation time not known", "id&nbsp;7 at&nbsp;(2.0,&nbsp;3.0)"}},
		{5, 0, []string{"Mean time 3.0 s Slowest 5.0 s 95th percentile too few runs", "Seeds 1 to 5"}},
		{40, 0, []string{"95th percentile 38.0 s", "run 38 of 40", "is 87%"}}, // 1 - 0.95^40
		{19, 1, []string{"1 of 20 runs timed out", "Mean time not known Slowest not known 95th percentile 19.0 s"}},
		{18, 2, []string{"95th percentile not known", "timed out at 50.0 s"}},
	} {
		text := textOf(reportOf(t, walkers(t, c.ended, c.timedOut)))
		for _, want := range c.want {
			if !strings.Contains(text, want) {
				t.Errorf("%d ended and %d timed out: the report lacks %q", c.ended, c.timedOut, want)
			}
		}
	}
	r := walkers(t, 5, 0)
	r.Runs = append(r.Runs[:2], r.Runs[4])
	if !strings.Contains(reportOf(t, r), "The seeds have gaps: 1 to 2, 5.") {
		t.Error("the report does not warn of missing seeds")
	}
}

func TestReportKeepsTextAsTextAndNeedsNoOtherFile(t *testing.T) {
	const name = `"></title><script src=x></script>`
	r := walkers(t, 1, 1)
	r.Version, r.Plan.Floors[0].Name, r.Inputs = name, name, []study.Input{{Name: name, Value: name, SHA256: name}}
	page := reportOf(t, r)
	if strings.Contains(page, "<script") || !strings.Contains(page, "&lt;script src=x&gt;") {
		t.Error("a name is not shown as text")
	}
	for _, link := range regexp.MustCompile(`(?:href="|url\()([^")]*)`).FindAllStringSubmatch(page, -1) {
		if id, local := strings.CutPrefix(link[1], "#"); link[1] != "data:," && (!local || !strings.Contains(page, `id="`+id+`"`)) {
			t.Errorf("the page refers to %q", link[1])
		}
	}
}

// Reading a figure off its own axes gives back the numbers that went in.
func TestFiguresMatchTheirAxes(t *testing.T) {
	r := walkers(t, 3, 1)
	r.Cells = []study.Cell{{Column: 6, Row: 2, PeakDensity: 4.5}}
	figures := regexp.MustCompile(`(?s)<figure.*?</figure>`).FindAllString(reportOf(t, r), -1)
	for _, c := range []struct {
		figure      int
		point       string
		x, y, slack float64
	}{
		{0, `class="remaining" d="M(\S+) ([\d.]+)`, 2, 3, 0.01},
		{0, `<path class="exit" d="M(\S+) (\S+)`, 7.5, 1.6, 0.01},
		{1, `class="line" d="M(?:\S+ ){4}(\S+) (\S+)`, 2, 0.5, 0.02},       // After 2 s, half of the runs have their person out.
		{2, `class="line" d="M[^"]* (\S+) ([\d.]+)"`, 50, 75, 0.2},         // Three of the four end.
		{3, `class="line" d="M(\S+) (\S+)`, 0, 3.0 / 4 / 5, 0.01},          // Three people in four runs of 5 s.
		{4, `<path fill="#dd3d2a" d="M(\S+) ([\d.]+)`, 6 * 0.5, 1.0, 0.01}, // The colour of 4 to 5.
	} {
		figure := figures[c.figure]
		numbers := func(pattern string) (all [][2]float64) {
			for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(figure, -1) {
				a, _ := strconv.ParseFloat(match[1], 64)
				b, _ := strconv.ParseFloat(match[2], 64)
				all = append(all, [2]float64{a, b})
			}
			if all == nil {
				t.Fatalf("figure %d has no %s", c.figure, pattern)
			}
			return all
		}
		read := func(at float64, ticks [][2]float64) float64 {
			a, b := ticks[0], ticks[len(ticks)-1]
			return a[1] + (at-a[0])*(b[1]-a[1])/(b[0]-a[0])
		}
		p := numbers(c.point)[0]
		x, y := read(p[0], numbers(`x="(\S+)" y="\S+" dy="19">([^<]+)`)), read(p[1], numbers(`y="(\S+)" dx="-8" dy="4">([^<]+)`))
		if !(math.Hypot(x-c.x, y-c.y) < c.slack) {
			t.Errorf("figure %d: %s is at (%v, %v), want (%v, %v)", c.figure, c.point, x, y, c.x, c.y)
		}
	}
}
