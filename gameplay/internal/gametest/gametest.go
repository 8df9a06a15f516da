// Package gametest drives matches for the tests of the games.
package gametest

import (
	"flag"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/handplay/handplay/gameplay"
)

// Check tests a property on the same cases every time, unless -rapid.seed asks for others.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		if err := seed.Set("1"); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, property)
}

// Table is a hosted match that fails its test when an input is refused.
type Table struct {
	*gameplay.Host
	t testing.TB
}

// Start starts a seeded match.
func Start(t testing.TB, g *gameplay.Game, o gameplay.Options, seed uint64) Table {
	t.Helper()
	h, err := gameplay.Start(g, o, gameplay.Seeded(seed))
	if err != nil {
		t.Fatal(err)
	}
	return Table{h, t}
}

// Must plays an input that has to be accepted.
func (m Table) Must(in gameplay.Input) {
	if err := m.Play(in); err != nil {
		m.t.Helper()
		m.t.Fatalf("%+v at %v: %v", in, m.Now(), err)
	}
}

// Try makes a move now.
func (m Table) Try(seat gameplay.Seat, move string) error {
	return m.Play(gameplay.Input{Kind: gameplay.Move, Seat: seat, Move: move})
}

// Move makes a move now that has to be accepted.
func (m Table) Move(seat gameplay.Seat, move string) {
	m.t.Helper()
	m.Must(gameplay.Input{Kind: gameplay.Move, Seat: seat, Move: move})
}

// Both makes a move for each seat.
func (m Table) Both(first, second string) {
	m.t.Helper()
	m.Move(gameplay.First, first)
	m.Move(gameplay.Second, second)
}

// Wait lets time pass.
func (m Table) Wait(d time.Duration) { m.Advance(m.Now() + d) }

// Step lets time pass until something falls due, which it has to.
func (m Table) Step() {
	at, ok := m.Deadline()
	if !ok {
		m.t.Helper()
		m.t.Fatalf("the match is waiting for nothing: %+v", m.FirstView())
	}
	m.Advance(at)
}

// Until lets time pass until the match is in a phase.
func (m Table) Until(phase gameplay.Phase) {
	m.t.Helper()
	for m.FirstView().Phase != phase {
		m.Step()
	}
}

// FirstView returns the first seat's view.
func (m Table) FirstView() gameplay.View { return m.View(gameplay.First) }
