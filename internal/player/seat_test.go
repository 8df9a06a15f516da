package player

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/gameplay/games"
	"github.com/handplay/handplay/vision"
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
	'.': {Label: "none", Reason: vision.NoHand},
	'#': {Label: "none", Reason: vision.TooDark},
	'?': {Label: "none", Reason: vision.Unsure},
}

// gun is a reading of a hand whose index finger points so many degrees above level.
func gun(label string, degrees float64) vision.Reading {
	var h hand.Hand
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	h.Landmarks[hand.IndexTip] = hand.Point{X: float32(cos), Y: float32(-sin)}
	return vision.Reading{Label: label, Hands: []hand.Hand{h}}
}

// camera plays scripts to a seat: a letter a frame, and _ for a frame that is lost.
type camera struct {
	Seat
	now   time.Duration
	ready int
}

func (c *camera) ask(ask gameplay.Ask) *camera {
	c.Show(gameplay.Prompt{Game: "game", Seat: gameplay.Second, Phase: gameplay.Playing, Ask: ask}, zero)
	return c
}

func (c *camera) film(script string) (inputs []gameplay.Input) {
	for _, letter := range script {
		if reading, ok := shown[letter]; ok {
			reading.Time = c.now
			out := c.See(Sight{Reading: reading, Captured: zero.Add(c.now)})
			if out.Input != nil {
				inputs = append(inputs, *out.Input)
			}
			if out.Ready {
				c.ready++
			}
		}
		c.now += tick
	}
	return inputs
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
		"a hand that drops":                 {"rrrr", "pppp......", "paper"},
		"last round's gesture, changed":     {"pppp", "ppppppssss", "scissors"},
		"a gun that is levelled, and kicks": {"uuuu", "uugggguugg", "shoot"},
		"an aimed gun that kicks":           {"gggg", "gggggguuuu", "shoot"},
		"an aimed gun that is raised":       {"gggg", "ggguuuuuuu", "reload"},
		"a slow camera":                     {"r___", "____s_____", "scissors"},
		"a camera that misses the window":   {"___p", "__________", "paper"},
	} {
		got := new(camera).ask(throwWindow).film(c.before + c.window + "pppp")
		if moves(got) != c.want || got[0].Hint != "" || got[0].Seat != gameplay.Second {
			t.Errorf("%s: got %+v, want %s", name, got, c.want)
		}
	}
}

func TestAnUnseenThrowComesWithAHint(t *testing.T) {
	for window, want := range map[string]string{
		"..........": Hint(vision.NoHand),
		"..########": Hint(vision.TooDark),
		"????p?????": Hint(vision.Unsure),
		"rrr.......": unsteadyHint,
		"?r??p??s??": unsteadyHint,
		"__________": noFramesHint,
	} {
		got := new(camera).ask(throwWindow).film("rrrr" + window + "ss")
		if moves(got) != "none" || got[0].Hint != want {
			t.Errorf("%s: got %+v, want none and %q", window, got, want)
		}
	}
}

func TestAThrowIsReadEvenIfTheCameraStops(t *testing.T) {
	c := new(camera).ask(throwWindow)
	c.film("rrrrssss")
	if due, ok := c.Deadline(); !ok || !due.After(zero.Add(throwWindow.To.Duration())) {
		t.Errorf("the deadline is %v, %v", due, ok)
	}
	if in := c.Expire(); in == nil || in.Move != "scissors" {
		t.Errorf("got %+v, want scissors", in)
	}
	if in := c.Expire(); in != nil || c.film("pppppppp") != nil {
		t.Error("the throw was made twice")
	}
}

func TestEveryWindowGivesOneMoveThatWasShownInIt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		before := rapid.StringMatching(`[rpsgu.?_]{4}`).Draw(t, "before")
		window := rapid.StringMatching(`[rpsgu.?#_]{10}`).Draw(t, "window")
		got := new(camera).ask(throwWindow).film(before + window + ".rrr")
		if len(got) != 1 || (got[0].Move == "none") != (got[0].Hint != "") {
			t.Fatalf("got %+v", got)
		}
		if move := got[0].Move; move != "none" && !strings.ContainsFunc(window, func(r rune) bool { return shown[r].Label == move }) {
			t.Fatalf("%s was never shown", move)
		}
	})
}

func TestOnlyTheThrowIsHurried(t *testing.T) {
	c := new(camera).ask(gameplay.Ask{Watch: gameplay.WatchWindow, From: gameplay.Instant(time.Second), To: gameplay.Instant(1500 * ms)})
	early, during := c.Hurry(zero), c.Hurry(zero.Add(time.Second))
	c.Expire()
	if after := c.Hurry(zero.Add(2 * time.Second)); early || !during || after {
		t.Errorf("hurried early %v, during %v, after %v", early, during, after)
	}
}

func TestEachNewSteadyGestureIsOneMove(t *testing.T) {
	c := new(camera).ask(gameplay.Ask{Watch: gameplay.WatchGesture})
	got := moves(c.film("rrrrrrrr?rrrrprrrr" + "........" + "rrrrrrrr" + "pp" + "ssssssssssss"))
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
		c := new(camera).ask(gameplay.Ask{Watch: gameplay.WatchGesture})
		inputs := c.film(script)
		if in := c.Flush(); in != nil {
			inputs = append(inputs, *in)
		}
		if got := moves(inputs); got != want {
			t.Errorf("%s: got %q, want %q", script, got, want)
		}
	}
}

func TestAGestureHeldFromBeforeItWasAskedForIsNoMove(t *testing.T) {
	var c camera
	c.film("pppppppp")
	if got := moves(c.ask(gameplay.Ask{Watch: gameplay.WatchGesture}).film("ppppppppssssssss")); got != "scissors" {
		t.Errorf("got %q, want scissors", got)
	}
}

func TestARepeatedPictureShowsNoEyes(t *testing.T) {
	c := new(camera).ask(gameplay.Ask{Watch: gameplay.WatchEyes})
	var got []byte
	for n, print := range []Print{1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 1, 0, 0} {
		switch out := c.See(Sight{Reading: shown['o'], Captured: zero.Add(time.Duration(n) * tick), Print: print}); {
		case out.Input != nil:
			got = append(got, 'o')
		case out.Reading.Reason == Frozen:
			got = append(got, 'F')
		default:
			got = append(got, '_')
		}
	}
	if want := "o_o_____FFooo"; string(got) != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestEveryFrameOfEyesIsReportedAtItsCaptureTime(t *testing.T) {
	got := new(camera).ask(gameplay.Ask{Watch: gameplay.WatchEyes}).film("_o_b.")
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
		for _, in := range new(camera).ask(gameplay.Ask{Watch: gameplay.WatchFling, Move: "slap"}).film(script) {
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
	var c camera
	step := func(what, script string, want int) {
		t.Helper()
		c.ready = 0
		if c.film(script); c.ready != want {
			t.Errorf("%s: ready %d times, want %d", what, c.ready, want)
		}
	}
	step("a brief gesture, then a stare", "pppppppp"+long("o"), 0)
	step("a held gesture", long("p"), 1)
	c.ask(gameplay.Ask{Watch: gameplay.WatchGesture})
	step("during a match", long("r"), 0)
	c.Show(gameplay.Prompt{Phase: gameplay.Over}, zero)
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
