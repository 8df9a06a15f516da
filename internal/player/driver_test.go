package player

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/gameplay/games"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/classify"
	"github.com/handplay/handplay/vision/detect"
	"github.com/handplay/handplay/vision/gesture"
	"github.com/handplay/handplay/vision/hand"
)

const (
	ms = time.Millisecond
	// tick is the time between frames, so that ten fill a throw's window.
	tick = 50 * ms
)

var zero = time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)

// shown is what each letter of a script stands for.
var shown = map[rune]vision.Reading{
	'r': {Label: "rock"}, 'p': {Label: "paper"}, 's': {Label: "scissors"},
	'g': gun("shoot", 10), 'h': gun("shoot", 52), 'k': gun("reload", 64), 'u': gun("reload", 85),
	'o': {Label: "open"}, 'b': {Label: "blink"},
	'.': {Label: "none", Reason: classify.NoHand},
	'#': {Label: "none", Reason: classify.TooDark},
	'?': {Label: "none", Reason: classify.Unsure},
}

// gun is a reading of a hand whose index finger points so many degrees above level.
func gun(label string, degrees float64) vision.Reading {
	var h hand.Hand
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	h.Landmarks[hand.IndexTip] = hand.Point{X: float32(cos), Y: float32(-sin)}
	return vision.Reading{Label: label, Hands: []hand.Hand{h}}
}

// camera plays scripts to a driver: a letter a frame, and _ for a frame that is lost.
type camera struct {
	*Driver
	now    time.Duration
	inputs []gameplay.Input // since they were last taken
	ready  int
}

func newCamera() *camera {
	c := new(camera)
	c.Driver = NewDriver(func(in gameplay.Input) { c.inputs = append(c.inputs, in) })
	return c
}

func (c *camera) ask(ask gameplay.Ask) *camera {
	c.SetPrompts(zero, gameplay.Prompt{Game: "game", Seat: gameplay.Second, Phase: gameplay.Playing, Ask: ask})
	return c
}

func (c *camera) take() (inputs []gameplay.Input) {
	inputs, c.inputs = c.inputs, nil
	return inputs
}

func (c *camera) show(script string) []gameplay.Input {
	for _, letter := range script {
		if reading, ok := shown[letter]; ok {
			reading.Time = c.now
			if c.HandleReading(reading, zero.Add(c.now)).Ready {
				c.ready++
			}
		}
		c.now += tick
	}
	return c.take()
}

func moves(inputs []gameplay.Input) string {
	var all []string
	for _, in := range inputs {
		all = append(all, in.Move)
	}
	return strings.Join(all, " ")
}

// throwWindow opens after four frames.
var throwWindow = gameplay.Ask{Watch: gameplay.WatchWindow, From: gameplay.Instant(4 * tick), To: gameplay.Instant(14 * tick)}

func TestAThrowIsTheSteadyGestureAfterGo(t *testing.T) {
	for name, c := range map[string]struct{ before, window, want string }{
		"a fist that opens on go":           {"rrrr", "r?pppppppp", "paper"},
		"a fist that opens late":            {"rrrr", "rrrrrr?sss", "scissors"},
		"a fist that stays shut":            {"rrrr", "rrrrrrrrrr", "rock"},
		"one misread frame":                 {"rrrr", "rrrrrrrrrp", "rock"},
		"passing through another gesture":   {"rrrr", "rrppssssss", "scissors"},
		"a hand that relaxes":               {"rrrr", "rrppppprrr", "paper"},
		"a fist that drops":                 {"rrrr", "rrr.......", "rock"},
		"a hand that drops":                 {"rrrr", "pppp......", "paper"},
		"last round's gesture, changed":     {"pppp", "ppppppssss", "scissors"},
		"a gun that is levelled, and kicks": {"uuuu", "uugggguugg", "shoot"},
		"an aimed gun that kicks":           {"gggg", "gggggguuuu", "shoot"},
		"an aimed gun that is raised":       {"gggg", "ggguuuuuuu", "reload"},
		"a slow camera":                     {"r___", "____s_____", "scissors"},
		"a camera that misses the window":   {"___p", "__________", "paper"},
	} {
		got := newCamera().ask(throwWindow).show(c.before + c.window + "pppp")
		if moves(got) != c.want || got[0].Hint != "" || got[0].Seat != gameplay.Second {
			t.Errorf("%s: got %+v, want %s", name, got, c.want)
		}
	}
}

func TestAnUnseenThrowComesWithAHint(t *testing.T) {
	for window, want := range map[string]string{
		"..........": Hint(classify.NoHand).String(),
		"..########": Hint(classify.TooDark).String(),
		"????p?????": Hint(classify.Unsure).String(),
		"?r??p??s??": Hint(detect.Unsteady).String(),
		"__________": Hint(detect.NoFrames).String(),
	} {
		got := newCamera().ask(throwWindow).show("rrrr" + window + "ss")
		if moves(got) != "none" || got[0].Hint != want {
			t.Errorf("%s: got %+v, want none and %q", window, got, want)
		}
	}
}

func TestAThrowIsReadEvenIfTheCameraStops(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newCamera()
		start := time.Now()
		c.SetPrompts(start, gameplay.Prompt{Phase: gameplay.Playing, Ask: throwWindow})
		for i := range 8 {
			c.HandleReading(shown[rune("rrrrssss"[i])], start.Add(time.Duration(i)*tick))
		}
		if due := <-c.Timeout(); !due.After(start.Add(throwWindow.To.Duration())) {
			t.Errorf("the timeout came after %v", due.Sub(start))
		}
		if c.EndThrow(); moves(c.take()) != "scissors" {
			t.Error("want scissors")
		}
		if c.Timeout() != nil || c.show("pppppppp") != nil {
			t.Error("the throw was made twice")
		}
	})
}

func TestEveryWindowGivesOneMoveThatWasShownInIt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		before := rapid.StringMatching(`[rpsgu.?_]{4}`).Draw(t, "before")
		window := rapid.StringMatching(`[rpsgu.?#_]{10}`).Draw(t, "window")
		got := newCamera().ask(throwWindow).show(before + window + ".rrr")
		if len(got) != 1 || (got[0].Move == "none") != (got[0].Hint != "") {
			t.Fatalf("got %+v", got)
		}
		if move := got[0].Move; move != "none" && !strings.ContainsFunc(window, func(r rune) bool { return shown[r].Label == move }) {
			t.Fatalf("%s was never shown", move)
		}
	})
}

func TestOnlyTheThrowNeedsTheFullRate(t *testing.T) {
	c := newCamera().ask(gameplay.Ask{Watch: gameplay.WatchWindow, From: gameplay.Instant(time.Second), To: gameplay.Instant(1500 * ms)})
	early, during := c.NeedsFullRate(zero), c.NeedsFullRate(zero.Add(time.Second))
	c.EndThrow()
	if after := c.NeedsFullRate(zero.Add(2 * time.Second)); early || !during || after {
		t.Errorf("full rate early %v, during %v, after %v", early, during, after)
	}
}

func TestEachNewSteadyGestureIsOneMove(t *testing.T) {
	c := newCamera().ask(gameplay.Ask{Watch: gameplay.WatchGesture})
	got := moves(c.show("rrrrrrrr?rrrrprrrr" + "........" + "rrrrrrrr" + "pp" + "ssssssssssss"))
	if want := "rock rock scissors"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAGunThatKicksIsOneShotAndAQuickReloadIsNot(t *testing.T) {
	const level, kick, up = "gggggggh", "kkkkkkkk", "kuuuuuuk"
	for script, want := range map[string]string{
		level + kick + level + kick + level:  "shoot",
		level + kick + kick + level:          "shoot",
		level + kick + kick + kick + level:   "shoot reload shoot",
		level + up + level + up + level:      "shoot reload shoot reload shoot",
		level + kick + up + level:            "shoot reload shoot",
		"gggggggg" + kick + level:            "shoot reload shoot",
		level + "........" + up + level:      "shoot reload shoot",
		level + up + "rrrrrrrr":              "shoot reload rock",
		level + up + "................" + up: "shoot reload reload",
		level + up:                           "shoot reload",
		up + level:                           "reload shoot",
	} {
		c := newCamera().ask(gameplay.Ask{Watch: gameplay.WatchGesture})
		inputs := c.show(script)
		c.flush()
		inputs = append(inputs, c.take()...)
		if got := moves(inputs); got != want {
			t.Errorf("%s: got %q, want %q", script, got, want)
		}
	}
}

func TestAGestureHeldFromBeforeItWasAskedForIsNoMove(t *testing.T) {
	c := newCamera()
	c.show("pppppppp")
	if got := moves(c.ask(gameplay.Ask{Watch: gameplay.WatchGesture}).show("ppppppppssssssss")); got != "scissors" {
		t.Errorf("got %q, want scissors", got)
	}
}

func TestARepeatedPictureShowsNoEyes(t *testing.T) {
	c := newCamera().ask(gameplay.Ask{Watch: gameplay.WatchEyes})
	var got []byte
	var last rune
	for n, picture := range "122333333334" {
		at, reading := time.Duration(n)*tick, shown['o']
		reading.Time, reading.Repeated = at, picture == last
		last = picture
		switch feedback := c.HandleReading(reading, zero.Add(at)); {
		case c.take() != nil:
			got = append(got, 'o')
		case feedback.Reading.Reason == detect.Frozen:
			got = append(got, 'F')
		default:
			got = append(got, '_')
		}
	}
	if want := "oo_o_____FFo"; string(got) != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestEveryFrameOfEyesIsReportedAtItsCaptureTime(t *testing.T) {
	got := newCamera().ask(gameplay.Ask{Watch: gameplay.WatchEyes}).show("_o_b.")
	want := []gameplay.Input{
		{Kind: gameplay.Eyes, Seat: gameplay.Second, Move: "open", Captured: tick},
		{Kind: gameplay.Eyes, Seat: gameplay.Second, Move: "blink", Captured: 3 * tick},
		{Kind: gameplay.Eyes, Seat: gameplay.Second, Move: "none", Captured: 4 * tick},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestASlapIsAFistFlungOpenDatedByItsFirstOpenFrame(t *testing.T) {
	for script, want := range map[string][]time.Duration{
		"rrrpppppppp":              {3 * tick},
		"rrr??pp":                  {5 * tick},
		"rrpprrpp":                 {2 * tick, 6 * tick},
		"pppppppp":                 nil,
		"rrrprrr":                  nil,
		"ppprppp":                  nil,
		"rr....................pp": nil,
	} {
		var got []time.Duration
		for _, in := range newCamera().ask(gameplay.Ask{Watch: gameplay.WatchFling, Move: "slap"}).show(script) {
			if in.Move == "slap" {
				got = append(got, in.Captured)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: slaps at %v, want %v", script, got, want)
		}
	}
}

func TestReadyIsANewGestureHeldOutsideAMatch(t *testing.T) {
	long := func(letter string) string { return strings.Repeat(letter, 60) }
	c := newCamera()
	step := func(what, script string, want int) {
		t.Helper()
		c.ready = 0
		if c.show(script); c.ready != want {
			t.Errorf("%s: ready %d times, want %d", what, c.ready, want)
		}
	}
	step("a brief gesture, then a stare", "pppppppp"+long("o"), 0)
	step("a held gesture", long("p"), 1)
	c.ask(gameplay.Ask{Watch: gameplay.WatchGesture})
	step("during a match", long("r"), 0)
	c.SetPrompts(zero, gameplay.Prompt{Phase: gameplay.Over})
	step("the last throw, still held", long("r"), 0)
	step("eyes held shut", long("b"), 1)
}

func TestAGameIsAskedForByItsName(t *testing.T) {
	if q, err := QueryFor(games.All(), "staring"); err != nil || q.Senses != vision.Eyes {
		t.Errorf("staring: %+v, %v", q, err)
	}
	if q, err := QueryFor(games.All(), "RPS"); err != nil || q.Senses != vision.Hand || len(q.Labels) != 3 {
		t.Errorf("rps: %+v, %v", q, err)
	}
	if _, err := QueryFor(games.All(), "chess"); err == nil {
		t.Error("chess was found")
	}
}

func TestEveryGameUsesOnlyBuiltinLabelsAndLooksAtWhatTheyNeed(t *testing.T) {
	for _, game := range games.All() {
		for _, label := range game.Labels {
			needs := gesture.Needs(label)
			if needs == gesture.Hand {
				needs |= gesture.Arms // which includes both hands
			}
			if !slices.Contains(gesture.Builtin(), label) || !Query(game).Wants(needs) {
				t.Errorf("%s cannot read %s", game.Name, label)
			}
		}
	}
	if gameplay.None != gesture.None {
		t.Error("the rules and the recogniser have different names for no move")
	}
}
