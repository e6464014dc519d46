// Package candidate finds a step's candidate pairs: the shapes that are near enough to touch, and are allowed to.
//
// A step calls [Pairs.Find] after the store has arranged its proxies, and [Pairs.FindAgain] each time that the pairs
// wake more bodies. Both give each proxy an exact box, which holds its path through the step and its margins
// (bounds.go), and pass the boxes to a broadphase.Finder. The finder calls back to learn what filters, joints and heaps
// rule out (rules.go, filter.go). The same pass places the colliders that the narrow phase reads (collider.go).
//
// The pairs are a superset of those whose exact boxes overlap, and the surplus depends on the finder's history. No
// result may depend on it, so a reader must pass over the pairs that [Pairs.BoxesMeet] would reject.
package candidate
