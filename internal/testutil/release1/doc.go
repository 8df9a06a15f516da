// Package release1 holds files that the first release wrote, from the mannequin and from lists of
// moves, and tests that they still open whole. Never write them again.
package release1
