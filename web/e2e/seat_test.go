package e2e

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/handplay/handplay/web/internal/browser"
)

// throw presses a move until the match has had so many rounds.
func throw(p *browser.Page, move string, rounds int) {
	p.Until("a round", func() bool {
		done := len(p.Announcements(round)) >= rounds
		if !done {
			p.TryClick(move)
		}
		return done
	})
}

func TestAWinIsSavedUnderTheNameThatPlayedIt(t *testing.T) {
	t.Parallel()
	p := visit(t, "/", browser.Options{})
	for match, name := range []string{"Ann", "Bo"} {
		p.Fill("Your name", name)
		p.Visit("/?game=rps&format=rounds:1")
		p.Click("Rock")
		p.WaitForAnnouncement(gameOver, match+1)
		p.Visit("/") // by the address bar, so the page does not get to leave its seat
	}
	var names []string
	p.Eval(`fetch("/v1/standings").then((r) => r.json()).then(({ standings }) => standings.map(({ name }) => name).sort())`, &names)
	if !slices.Equal(names, []string{"Ann", "Bo"}) {
		t.Errorf("the matches are saved under %q", names)
	}
}

func TestTheComputersNameIsRefusedAndPlayGoesOn(t *testing.T) {
	t.Parallel()
	p := visit(t, "/", browser.Options{})
	p.Fill("Your name", "kool a.i.")
	p.Click("Play!")
	p.WaitForText("the computer's name")
	p.Click("Rock")
	if line := p.WaitForAnnouncement(round, 1); !strings.Contains(line, "Player 1: Rock") {
		t.Errorf("announced %q", line)
	}
}

func TestADoubleTapIsOneMoveAndOneSlap(t *testing.T) {
	const twice = `(key) => { for (const _ of [1, 2]) document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true })); }`
	p := visit(t, "/?game=rps&format=rounds:2", browser.Options{})
	p.WaitForText("Make your move!")
	p.Eval(`(`+twice+`)("1")`, nil)
	p.Click("Paper")
	if p.WaitForAnnouncement(gameOver, 1); !slices.Equal(movesOf(p), []string{"rock", "paper"}) {
		t.Errorf("played %q", movesOf(p))
	}

	p.Visit("/?game=slapjack&opponent=local")
	p.WaitForText("to deal")
	p.Eval(`(`+twice+`)("f")`, nil)
	p.Press('q')
	p.WaitForText("1 card in the pile")
	if p.Text(".corner.you .deck") != "25 cards" { // of 27
		t.Errorf("one bad slap and one deal leave %s", p.Text(".corner.you .deck"))
	}
}

func TestBackAndHomeAskBeforeTheyLeaveAMatch(t *testing.T) {
	t.Parallel()
	p := visit(t, "/", browser.Options{})
	p.Click("Play!")
	p.Click("Rock")
	p.WaitForAnnouncement(round, 1)
	for _, leave := range []func(){func() { p.Eval(`history.back()`, nil) }, func() { p.Click("Home") }, func() { p.Eval(`history.back()`, nil) }} {
		leave()
		p.WaitForText("Leave the match?")
		p.Audit("leaving")
		p.Click("Stay")
	}
	throw(p, "Paper", 2)
	p.Click("Home")
	p.Click("Leave")
	p.WaitForText("Your hands are the joystick!")

	// Once a match is over, one press of Back is enough.
	p.Click("5 rounds")
	p.Click("Play!")
	throw(p, "Paper", 7)
	p.WaitForAnnouncement(gameOver, 1)
	p.Eval(`history.back()`, nil)
	p.WaitForText("Your hands are the joystick!")
}

func TestANewTabTakesBackTheSeatOfAClosedOneButNotOfAnOpenOne(t *testing.T) {
	host := visit(t, "/r/den?game=rps&pace=throw&format=rounds:2", browser.Options{})
	host.WaitForText("Send your friend this link")
	guest := host.NewTab()
	guest.Visit("/r/den")
	getReady(guest)
	getReady(host)
	host.Click("Rock")
	guest.Click("Paper")
	guest.WaitForAnnouncement(round, 1)

	guest.Close()
	host.WaitForText("Waiting for a player to come back")
	guest = host.NewTab()
	guest.Visit("/r/den")
	guest.Click("Paper")
	throw(host, "Rock", 2)
	if ending := guest.WaitForAnnouncement(gameOver, 1); !strings.Contains(ending, "You win!") {
		t.Errorf("the guest heard %q", ending)
	}
}

func TestSwitchingTheCameraOffChangesThePaceToButtons(t *testing.T) {
	p := visit(t, "/?game=rps", browser.Options{Cameras: 1})
	getReady(p)
	p.WaitForAnnouncement("Go!", 1)
	p.Click("Camera")
	p.WaitForText("Make your move!")
	p.Click("Rock")
	p.WaitForAnnouncement(round, 1)
}

func TestAFriendsArrivalLeavesTheFocusInTheNameField(t *testing.T) {
	host := visit(t, "/r/den?game=rps", performing(t, time.Second, "none"))
	host.Fill("Your name", "An")
	browser.Open(t, host.Server(), browser.Options{}).Visit("/r/den")
	host.WaitForText("Skip and play")
	if host.Press('n'); !host.Is(`document.activeElement.value === "Ann"`) {
		t.Error("the name field lost the focus")
	}
}
