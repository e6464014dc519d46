package main

// searches returns the routines of the broad phase and of lists of points. Their portable twins are written by hand,
// in package kernel, since what suits a scalar processor is another method and not the same one a lane at a time.
func searches() []*routine {
	return []*routine{
		newRoutine("surveyAssembly", "func(boxes *byte, count int, result *byte) (ordered int)", survey),
		newRoutine("fitAssembly", "func(given, kept *byte, count int, slack float64) (fitting int)", fit),
		newRoutine("locateAssembly", "func(boxes, keys, buckets *byte, count, item int, level *byte) (done int)", locate),
		newRoutine("scanAssembly", "func(s *byte, first, end int) (next int)", scan),
		newRoutine("weedAssembly", "func(boxes, pairs *byte, count int) (kept int)", weed),
		newRoutine("meetAssembly", "func(boxes *byte, count int, minX, minY, maxX, maxY float64) (mask uint64)", meet),
		newRoutine("rankAssembly", "func(ranking, points *byte)", rank),
		newRoutine("siftAssembly", "func(view, walkers *byte)", sift),
		newRoutine("bendAssembly", "func(view, walkers *byte)", bend),
		newRoutine("gapAheadAssembly", "func(view *byte) (gap float64)", gapAhead),
		newRoutine("prefetch", "func(first *byte, stride int)", prefetch),
	}
}

// prefetch asks for the cache lines at four evenly spaced addresses.
func prefetch(r *routine) {
	next, stride := r.scalar(r.argument("first")), r.scalar(r.argument("stride"))
	r.prefetch(next)
	for range 3 {
		r.prefetch(next.increase(stride))
	}
}
