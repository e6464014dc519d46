// Package neighbors finds the bodies near a place, by the distance between centres of mass. It takes no part in a
// step: it serves the queries that a program makes between steps.
//
// A [Finder] answers for one point at a time, through the world's index of shapes.
//
// A [List] answers for all bodies at once, on the workers. It selects the bodies that pass the filters, sorts their
// centres by cell, and then goes through them in that order. Up to eight points that lie together form a group, which
// shares its candidates, and a vector kernel ranks those in single precision. A point for which that leaves a tie
// falls back to an exact search, so the result is always exact.
package neighbors
