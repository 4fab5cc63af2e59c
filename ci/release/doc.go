// Package release holds the tests of what a release promises: the public API
// only grows, and each package links no more than it must.
package release
