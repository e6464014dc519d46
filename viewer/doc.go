// Package viewer shows a program's world in a browser, where it can be paused, inspected and wound back.
// One line is enough, and the program keeps its own loop:
//
//	viewer.Serve(world, viewer.Options{})
//
// That prints an address to open. If a crowd or a fluid steps the world, it is shown too. [New] gives the same
// [Viewer] as an http.Handler for a server of your own, and [Play] one that runs scenes, as "jostle view" does.
//
// The viewer touches the world only inside Step, on the goroutine that calls it, so it needs no lock. While a tab has
// paused the world, Step does not return, as at a breakpoint. With no tab open a step takes a few nanoseconds longer.
// Nothing but dragging a body changes a result.
//
// docs/viewer.md describes the page, and who can connect to it.
package viewer
