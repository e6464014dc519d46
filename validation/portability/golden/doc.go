// Package golden holds the scenes whose digests must be the same on every platform.
//
// It imports only the engine, so that it is cheap to build for each. A plain test run checks the
// platform at hand, and .ci/platforms checks them all.
package golden
