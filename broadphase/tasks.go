package broadphase

import "github.com/jostle/jostle/internal/pool"

func sliceCount(workers *pool.Pool, items int) int {
	if workers == nil || workers.Workers() == 1 {
		return 1
	}
	return max(1, min(items/itemsPerSlice, 4*workers.Workers(), maxSlices))
}

// taskRange returns the range of items that one of several tasks takes.
func taskRange(task, tasks, items int) (first, end int) {
	return int(int64(task) * int64(items) / int64(tasks)), int(int64(task+1) * int64(items) / int64(tasks))
}

// run is Pool.Run, on the caller alone if there is no pool.
func run(workers *pool.Pool, tasks int, job pool.Job) {
	if workers != nil {
		workers.Run(tasks, job)
		return
	}
	for task := range tasks {
		job(task, 0)
	}
}
