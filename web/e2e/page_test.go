package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-rod/rod/lib/input"

	"github.com/handplay/handplay/internal/testutil/fixture"
	"github.com/handplay/handplay/web/internal/browser"
)

var titles = []string{"Rock Paper Scissors", "Rock Paper Scissors Lizard Spock", "007", "Staring Contest", "Slapjack", "Tic-Tac-Toe"}

func TestHomeIsLightAndExplainsAllSixGames(t *testing.T) {
	t.Parallel()
	p := visit(t, "/", browser.Options{})
	p.WaitForText("None yet")
	p.WaitFor(`document.fonts.ready`)
	t.Logf("the first load is %d bytes", p.Downloaded())
	if n := p.Downloaded(); n == 0 || n >= 300_000 {
		t.Errorf("the first load is %d bytes, want under 300 KB", n)
	}
	for i, title := range titles {
		p.Click(title)
		p.WaitForText("None yet")
		p.Audit(fmt.Sprintf("home-%d", i+1))
	}
}

func TestTheFirstThrowIsThreeClicksAwayAndItsSealIsChecked(t *testing.T) {
	t.Parallel()
	// An insecure address has neither a camera nor crypto.subtle.
	const insecure = "http://" + browser.InsecureHost
	p := browser.Open(t, browser.Serve(t, "--public-url", insecure).URL, browser.Options{Cameras: 1})
	p.Visit(insecure)
	p.Click(titles[1])
	p.Click("Play!")
	p.Click("Spock")
	if line := p.WaitForAnnouncement(round, 1); !strings.Contains(line, ": Spock. Kool A.I.") || !strings.Contains(line, "Seal checked") {
		t.Errorf("announced %q", line)
	}
	p.WaitForText("No camera on this address")
	p.Audit("insecure")
}

func TestAMoveThatDoesNotMatchItsSealIsCalledOut(t *testing.T) {
	t.Parallel()
	p := visit(t, "/?game=rps", browser.Options{Script: `
		const parse = JSON.parse;
		JSON.parse = (text) => parse(text, (key, value) => (key === "nonce" ? "forged" : value));`})
	p.Click("Rock")
	if line := p.WaitForAnnouncement(round, 1); !strings.Contains(line, "does not match its seal") {
		t.Errorf("announced %q", line)
	}
}

func TestKeysAloneWinAHighScoreUnderANameThatStaysText(t *testing.T) {
	const name, shown = "<img src=x onerror=a()>", "<img Src=x Onerror=a()>"
	p := visit(t, "/", browser.Options{})
	p.Click("Easy")
	p.Fill("Your name", name)
	p.Press(input.Enter)
	for match := 1; ; match++ {
		p.Until("the ending", func() bool {
			p.Press('1')
			time.Sleep(keyPace)
			return p.Is(`document.activeElement.textContent === "Play again"`)
		})
		if got := p.Text(".corner.you .name"); got != shown {
			t.Fatalf("the name is shown as %q, want %q", got, shown)
		}
		if strings.Contains(p.WaitForAnnouncement(gameOver, match), "You win!") {
			break
		}
		p.Press(input.Enter)
		p.WaitForText("Make your move!")
	}
	p.Audit("ending-win")
	p.Click("Home")
	p.Until("the high score", func() bool {
		p.Reload()
		p.WaitFor(`document.querySelector(".scores :is(p, li)")`)
		return strings.Contains(p.Text(".scores"), shown)
	})
	if p.Is(`document.querySelector("img")`) {
		t.Error("a name became a picture")
	}
	p.Audit("home-scores")
}

func TestTwoPeopleShareAKeyboardAtSlapjack(t *testing.T) {
	p := visit(t, "/", browser.Options{})
	for _, name := range []string{"Slapjack", "A friend, here", "Wild", "Buttons"} {
		p.Click(name)
	}
	p.Fill("Your name", "ann")
	p.Fill("Friend's name", "bo")
	p.Click("Play!")
	p.WaitForText("Ann to deal")
	p.Press('p')
	p.WaitForText("Not your turn, Bo!")
	p.Press('q', 'p', 'q')
	p.WaitForText("3 cards in the pile")
	p.Audit("slapjack")
	p.Until("the ending", func() bool {
		p.Press('j')
		time.Sleep(keyPace)
		return p.Shows("Play again")
	})
	if ending := p.WaitForAnnouncement(gameOver, 1); !strings.Contains(ending, "Ann wins!") {
		t.Errorf("after Bo slapped at nothing: %q", ending)
	}
}

func TestTwoPeopleShareATicTacToeBoardWithTheirOwnPicture(t *testing.T) {
	t.Parallel()
	p := visit(t, "/", browser.Options{})
	for _, name := range []string{"Tic-Tac-Toe", "A friend, here", "1 round", "Buttons"} {
		p.Click(name)
	}
	notes := filepath.Join(t.TempDir(), "notes.png")
	if err := os.WriteFile(notes, []byte("not a picture"), 0o600); err != nil {
		t.Fatal(err)
	}
	p.Upload(notes)
	p.WaitForText("cannot show notes.png")
	p.Upload(fixture.PictureFile(t, "open"))
	p.WaitFor(`document.querySelector(".own")`)
	p.Click("Play!")
	p.WaitForText("The Nine Squares")
	p.Audit("crawl")
	getReady(p)

	for taken, square := range []input.Key("12354687") {
		p.Press(square)
		p.WaitFor(fmt.Sprintf(`document.querySelectorAll(".board .sprite").length === %d`, taken+1))
	}
	p.Press('1')
	p.WaitForText("square 1 is taken")
	p.WaitFor(`document.querySelectorAll(".board .own").length === 4`)
	p.Audit("tictactoe")
	p.Click("Square 9: free")
	p.WaitForText("It's a draw!")
	p.Audit("ending-draw")
	p.Click("Play again")
	p.WaitForText("coin flip")
	if p.Shows("The Nine Squares") {
		t.Error("the crawl ran again")
	}
}

func TestEachCameraFailureIsExplainedAndLeavesTheButtons(t *testing.T) {
	t.Parallel()
	server := browser.Serve(t)
	const busy = `navigator.mediaDevices.getUserMedia = () => Promise.reject(new DOMException("", "NotReadableError"));`
	for explanation, visitor := range map[string]browser.Options{
		"No camera found":           {},
		"The camera is not allowed": {Cameras: 1, Deny: true},
		"The camera is busy":        {Script: busy},
	} {
		t.Run(explanation, func(t *testing.T) {
			p := browser.Open(t, server.URL, visitor)
			p.Visit("/?game=standoff")
			p.WaitForText(explanation)
			p.Click("Block")
			p.WaitForAnnouncement(round, 1)
		})
	}
}

func TestAPlayerChoosesBetweenCamerasAndIsToldWhatIsMissing(t *testing.T) {
	p := visit(t, "/?game=rps", browser.Options{Cameras: 2})
	p.WaitForText("Show your hand")
	p.WaitFor(`document.querySelectorAll("select:not(.language) option").length === 2`)
	p.Eval(`{
		const menu = document.querySelector("select");
		menu.selectedIndex = 1;
		menu.dispatchEvent(new Event("change"));
	}`, nil)
	p.WaitFor(`document.querySelector("video").srcObject.getTracks()[0].label === document.querySelectorAll("option")[1].text`)
}

func TestEveryScreenOfACameraGameIsAccessible(t *testing.T) {
	p := visit(t, "/?game=rpsls&pace=throw&level=hard", performing(t, time.Second, "spock"))
	p.WaitForAnnouncement("Spock: got it!", 1)
	p.WaitFor(`document.querySelector(".check img").naturalWidth`)
	p.Audit("check")
	getReady(p)
	p.Audit("rpsls")
	p.Click("Scissors")
	p.WaitForAnnouncement(round, 1)
	p.Audit("reveal")

	p.Visit("/?game=rpsls")
	p.WaitForText("Ready!")
	p.Audit("ready")

	p.Visit("/?game=standoff&pace=throw")
	getReady(p)
	p.Click("Shoot")
	p.Audit("standoff")

	p.Visit("/?game=staring&level=hard")
	getReady(p)
	p.Until("the stare", func() bool { return p.Shows("Don't blink!") || p.Shows("Play again") })
	p.Audit("staring")
	p.Click("Camera")
	p.WaitForText("Good try!")
	p.Audit("ending-loss")
}

func TestSoundCanBeMutedAndMotionReduced(t *testing.T) {
	t.Parallel()
	p := visit(t, "/", browser.Options{Motion: true, Script: `
		window.notes = 0;
		window.OscillatorNode = class extends OscillatorNode { start(at) { notes++; super.start(at); } };`})
	p.Until("a sound", func() bool {
		p.Click("Easy")
		p.Click("Hard")
		return p.Is(`notes > 0`)
	})
	p.Click("Sound")
	p.Reload()
	p.Click("Easy")
	p.Click("Hard")
	if p.Is(`notes > 0`) {
		t.Error("a muted page played a note")
	}

	p.WaitFor(`document.getAnimations().length > 0`)
	p.ReduceMotion()
	p.WaitFor(`document.getAnimations().length === 0`)
}

func TestOnlyThePagesOwnErrorEndsItAndEachShowsAWayBack(t *testing.T) {
	t.Parallel()
	p := visit(t, "/?game=rps", browser.Options{})
	p.WaitForText("Make your move!")
	throw := func(script string) {
		p.Eval(script, nil)
		p.Until("the error to be logged", func() bool { return len(p.TakeFaults()) > 0 })
	}
	throw("setTimeout(() => { throw new Error('an extension broke'); })\n//# sourceURL=chrome-extension://abc/content.js")
	throw("setTimeout(() => Promise.reject(new Error('an extension broke')))\n//# sourceURL=moz-extension://abc/content.js")
	if p.Shows("broke") {
		t.Error("an extension's error was shown")
	}
	throw(`setTimeout(() => { throw new Error("from nowhere"); })`)
	p.WaitForText("From nowhere.")
	p.Click("Carry on")
	p.Click("Rock")
	p.WaitForAnnouncement(round, 1)

	throw(`JSON.parse = () => { throw new Error("a fuse blew"); }; 0`) // when the page next reads a message
	p.WaitForText("Oops! Something broke")
	p.WaitForText("A fuse blew.")
	p.Audit("error")
	p.Click("Home")
	p.WaitForText("Your hands are the joystick!")
	p.TakeFaults()

	p.Visit("/?game=chess")
	p.WaitForText("chess")
	p.Audit("refused")
}

func TestADroppedSocketComesBackToTheSameMatch(t *testing.T) {
	p := visit(t, "/?game=rps&format=rounds:2", browser.Options{Script: `
		window.sockets = [];
		window.WebSocket = class extends WebSocket { constructor(url) { super(url); sockets.push(this); } };`})
	p.Click("Rock")
	p.WaitForAnnouncement(round, 1)
	p.Eval(`sockets.at(-1).close()`, nil)
	p.Until("the ending", func() bool {
		p.Press('2')
		time.Sleep(keyPace)
		return len(p.Announcements(gameOver)) > 0
	})
	if moves := strings.Join(movesOf(p), " "); moves != "rock paper" || p.Is(`sockets.length < 2`) {
		t.Errorf("played %q, want rock on the first socket and paper on the next", moves)
	}
}

func TestABadAddressGetsAHelpfulPage(t *testing.T) {
	t.Parallel()
	p := visit(t, "/", browser.Options{})
	for address, want := range map[string]string{"/nope": "no page at this address", "/r/": "link is cut short", "/r/%E0%A4": "link is cut short"} {
		p.Visit(address)
		p.WaitForText(want)
		p.Audit("not-found")
		p.Click("Home")
		p.WaitForText("Your hands are the joystick!")
	}
	for _, fault := range p.TakeFaults() {
		if !strings.Contains(fault, "404") {
			t.Errorf("the page %s", fault)
		}
	}
}

func TestARememberedCameraThatIsGoneGivesWayToAnother(t *testing.T) {
	// The error is as Firefox and Safari throw it.
	p := visit(t, "/?game=rps", browser.Options{Cameras: 1, Script: `
		localStorage.setItem("handplay.v1.camera", '"unplugged"');
		const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
		navigator.mediaDevices.getUserMedia = (wish) => wish.video.deviceId ? Promise.reject({ name: "OverconstrainedError" }) : open(wish);`})
	p.WaitForText("Show your hand")
}

func TestTheStylesNeedNothingThatFirefox115Lacks(t *testing.T) {
	t.Parallel()
	p := visit(t, "/", browser.Options{})
	if p.Is(`[...document.styleSheets].flatMap((sheet) => [...sheet.cssRules]).some((rule) => /:has\(|&/.test(rule.cssText))`) {
		t.Error("the styles use :has() or nesting")
	}
}

func TestAMatchShowsItsOwnRules(t *testing.T) {
	t.Parallel()
	p := visit(t, "/?game=slapjack&format=wild&opponent=local", browser.Options{})
	p.Click("Rules")
	p.WaitForText("slap the wild card and you lose")
	p.Audit("rules")
	p.Click("Close")
	p.Visit("/?game=rpsls&format=best-of:5")
	p.Click("Rules")
	p.WaitForText("The first to win 3 rounds wins")
	p.Audit("rules-rpsls")
}
