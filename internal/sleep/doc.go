// Package sleep puts islands that have come to rest to sleep, and wakes them.
//
// A sleeping body leaves the awake rows and its shapes join the fixed ones, so a step spends nothing on it. Its
// contacts are parked with their impulses, so it wakes without settling again. The bodies of a sleeping island are
// linked in a ring, and always wake together.
//
// A step calls [Sleepers] in this order:
//
//   - Prepare, whenever the awake rows have been cut into chunks.
//   - WakeTouched, after the candidate pairs are found. If it wakes anything the pairs are found again, so that no
//     body ever hits one that cannot yield. WakeLinked does the same for pair forces.
//   - UpdateTimers, on the workers, as each chunk's motion is completed.
//   - PutToSleep, as the step ends.
//
// Force and the other Wake methods are for changes that a program makes between steps.
package sleep
