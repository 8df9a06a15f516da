package workers

import (
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/handplay/handplay/gameplay"
)

const ms = time.Millisecond

var noon = time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)

func TestDelayAndJitterDoNotMoveACaptureTime(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		delay := time.Duration(rapid.IntRange(1, 200).Draw(t, "delay")) * ms
		clientZero := time.Duration(rapid.Int64Range(0, int64(1000*time.Hour)).Draw(t, "client's zero"))
		var clock Clock
		clock.RoundTrip(2*delay + 80*ms)
		clock.RoundTrip(2 * delay)
		clock.Map(clientZero, noon.Add(delay))
		for i, jitter := range rapid.SliceOfN(rapid.IntRange(0, 60), 1, 100).Draw(t, "jitter") {
			since := time.Duration(i+1) * 66 * ms
			got := clock.Map(clientZero+since, noon.Add(since+delay+time.Duration(jitter)*ms))
			if want := noon.Add(since); !got.Equal(want) {
				t.Fatalf("frame %d is dated %v off", i, got.Sub(want))
			}
		}
	})
}

func TestNoFakedClockGainsMoreThanMaxLag(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var clock Clock
		var last time.Time
		arrived := noon
		clock.RoundTrip(time.Duration(rapid.Int64().Draw(t, "round trip")))
		for _, claim := range rapid.SliceOf(rapid.Int64()).Draw(t, "claims") {
			arrived = arrived.Add(time.Duration(rapid.IntRange(0, 12000).Draw(t, "gap")) * ms)
			got := clock.Map(time.Duration(claim), arrived)
			if got.After(arrived) || arrived.Sub(got) > gameplay.Hold || got.Before(last) {
				t.Fatalf("dated %v before its arrival, and %v after the last", arrived.Sub(got), got.Sub(last))
			}
			last = got
		}
	})
}

func TestAClockThatStoodStillIsTrustedAgain(t *testing.T) {
	var clock Clock
	clock.Map(0, noon)
	var lag time.Duration
	for since := time.Duration(0); since <= 2*clockMemory; since += time.Second {
		arrived := noon.Add(5*time.Second + since)
		lag = arrived.Sub(clock.Map(since, arrived))
	}
	if lag != 0 {
		t.Errorf("frames are still dated %v early", lag)
	}
}

func TestASlapSentAfterAPingMayBeDatedBeforeIt(t *testing.T) {
	var clock Clock
	clock.Sync(time.Second, noon)
	if got := clock.Map(950*ms, noon.Add(10*ms)); !got.Equal(noon.Add(-50 * ms)) {
		t.Errorf("it is dated %v from the ping", got.Sub(noon))
	}
}
