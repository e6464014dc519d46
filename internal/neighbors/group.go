package neighbors

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
)

// searchScratch is one worker's scratch memory.
type searchScratch struct {
	ranking    record.Ranking
	candidates []candidate
	task       taskResult
	radius     float64  // a guess for the next search, from the last
	_          [64]byte // keeps workers off each other's cache lines
}

// Up to this Count, lists get all their room at once, so that they do not grow as bodies crowd together.
const mostReserved = 32

// seekTask finds the neighbours of one task's points. Points that lie together form a group, which shares its
// candidates and is ranked by one call of a kernel. A point that this cannot settle, because of a tie or a periodic
// side, searches alone.
func (l *List) seekTask(task, worker int) {
	g, s := &l.grid, &l.scratch[worker]
	s.task, s.radius = taskResult{found: l.tasks[task].found[:0]}, min(l.near.Radius, g.cell)
	first, points := taskPart(g.points, task, pointsPerTask)
	if count := l.near.Count; count > 0 && count <= mostReserved {
		s.task.found = buffer.WithRoom(s.task.found, len(points)*count)
	}
	for end, room := first+len(points), maxNeighbors/len(l.tasks); first < end && !l.overflow.Load(); {
		size, box := g.group(g.points[first:end])
		if l.rank(first, size, box, s) {
			l.takeRanked(first, size, s)
		} else {
			for point := first; point < first+size && len(s.task.found) <= room; point++ {
				l.seekAlone(point, s)
			}
		}
		if first += size; len(s.task.found) > room {
			l.overflow.Store(true)
		}
	}
	l.tasks[task] = s.task
}

// group returns how many of some points, from the first, lie close enough to be ranked at once, and their box.
func (g *pointGrid) group(points []geom.Vec) (size int, box geom.AABB) {
	const widest = 12 // cells
	from, width, height := points[0], widest*g.cell, 2*g.cell
	low, high := from, from
	for size = 1; size < min(len(points), record.RankingSeekers); size++ {
		p := points[size]
		if math.Abs(p.X-from.X) > width || math.Abs(p.Y-from.Y) > height {
			break
		}
		low, high = geom.V(min(low.X, p.X), min(low.Y, p.Y)), geom.V(max(high.X, p.X), max(high.Y, p.Y))
	}
	return size, geom.AABB{Min: low, Max: high}
}

// rank ranks the candidates of a group, widening a guessed radius until each point has enough neighbours. It
// reports false if the search does not fit in a Ranking.
func (l *List) rank(first, size int, box geom.AABB, s *searchScratch) bool {
	g, near, r := &l.grid, &l.near, &s.ranking
	if near.Count > record.RankingDepth || near.Count >= g.findable {
		return false
	}
	roles := role(0)
	for seeker := range record.RankingSeekers {
		point := first + min(seeker, size-1)
		r.X[seeker], r.Y[seeker], r.Self[seeker] = g.points[point].X, g.points[point].Y, int32(point)
		roles |= g.roles[point]
	}
	r.Depth = near.Count
	for radius, growth := s.radius, 1.4; roles&seeking != 0 && g.setCandidates(r, box, radius); growth *= 1.25 {
		l.searches.Rank(r, g.points)
		fewest, farthest := uint32(r.Depth), uint32(0)
		for seeker, found := range r.Found {
			fewest, farthest = min(fewest, found), max(farthest, r.Least[r.Depth-1][seeker])
		}
		if int(fewest) == r.Depth {
			s.radius = g.guess(float64(math.Float32frombits(farthest)), radius, near)
			return true
		}
		if radius == near.Radius {
			s.radius = min(radius, 16*g.cell)
			return true
		}
		radius = min(growth*radius, near.Radius)
	}
	return false
}

// setCandidates gives a Ranking the candidates within a radius of a box, and reports whether it can take them.
func (g *pointGrid) setCandidates(r *record.Ranking, box geom.AABB, radius float64) bool {
	const widest = 1e18 // whose square is a float32
	cells, crosses := g.around(box, radius)
	runs, candidates := 0, int32(0)
	if crosses || radius > widest {
		return false
	}
	for run := range g.table.Runs(cells) {
		if runs == len(r.Runs) {
			return false
		}
		r.Runs[runs] = run
		runs, candidates = runs+num.OneIf(run.End > run.First), candidates+run.End-run.First
	}
	r.RunCount, r.Limit = runs, float32(radius*radius)
	return runs > 0 && candidates <= record.RankingCandidates
}

// takeRanked appends a ranked group's neighbours to the task's result.
func (l *List) takeRanked(first, size int, s *searchScratch) {
	r := &s.ranking
	least := r.Least[:r.Depth]
	for seeker := range min(size, record.RankingSeekers) {
		point := first + seeker
		if r.Doubt[seeker] != 0 || l.grid.roles[point]&seeking == 0 {
			l.seekAlone(point, s)
			continue
		}
		had := len(s.task.found)
		if had+len(least) > cap(s.task.found) {
			s.task.found = buffer.WithRoom(s.task.found, had+len(least))
		}
		next := s.task.found[had:][:len(least)]
		for j := range least { // all of them, since a loop of one length is predictable
			next[j] = r.Point(least[j][seeker])
		}
		s.task.found = s.task.found[:had+int(r.Found[seeker])]
		l.ends[point] = int32(len(s.task.found))
	}
}
