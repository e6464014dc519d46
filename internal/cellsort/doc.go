// Package cellsort sorts points by the cell of a uniform grid, and walks the cells near a place.
//
// The plane is wrapped round a table of a fixed number of columns and rows, so a far point costs no memory. Distant
// points can therefore share a cell, and a search must test the distance of each point that it is given. Cells are
// numbered row by row, so a row of adjacent cells is one run of the sorted points.
//
// The caller keeps the points and chooses the size of the table. To sort:
//
//	table.Reset(x, y, 1, len(points))
//	for i, p := range points { // may be shared among workers
//		table.Keys[i] = table.Key(p)
//	}
//	table.Count()
//	for i, p := range points { // and so may this
//		sorted[table.Slot(i)] = p
//	}
//
// To search:
//
//	for run := range table.Runs(table.Cover(box)) {
//		test(sorted[run.First:run.End])
//	}
//
// The sort is stable, so its result depends only on the points and the axes.
package cellsort
