package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/handplay/handplay/web/internal/browser"
)

// brightness is the brightest value in the other player's video, or 0 if there is none.
const brightness = `(() => {
	const video = document.querySelector(".corner.opponent video");
	if (!video?.videoWidth) return 0;
	const canvas = new OffscreenCanvas(16, 16).getContext("2d");
	canvas.drawImage(video, 0, 0, 16, 16);
	return Math.max(...canvas.getImageData(0, 0, 16, 16).data.filter((_, i) => i % 4 < 3));
})()`

// seeVideo waits until the other player's frames are arriving over WebRTC, and are not blank.
func seeVideo(p *browser.Page) {
	const frames = `(document.querySelector(".corner.opponent video")?.getVideoPlaybackQuality().totalVideoFrames ?? 0)`
	p.WaitFor(brightness + " > 100 && " + frames + " > 5")
}

// meet seats two visitors in a new room, by the link that the first is given.
func meet(t *testing.T, settings string, first, second browser.Options) (host, guest *browser.Page) {
	t.Helper()
	server := browser.Serve(t)
	host, guest = browser.Open(t, server.URL, first), browser.Open(t, server.URL, second)
	host.Visit("/?opponent=friend&" + settings)
	host.WaitForText("Send your friend this link")
	var link string
	host.Eval(`document.querySelector(".invitation input").value`, &link)
	guest.Visit(link)
	return host, guest
}

// finish plays a match in which the guest reloads after the first round, and returns both endings.
func finish(t *testing.T, host, guest *browser.Page) (hosts, guests string) {
	t.Helper()
	seeVideo(host)
	seeVideo(guest)
	getReady(host)
	getReady(guest)

	guest.WaitForAnnouncement(round, 1)
	guest.Reload()
	guest.WaitFor(`[...document.querySelectorAll(".scoreboard dd")].slice(1).some((score) => score.textContent > 0)`)
	hosts, guests = host.WaitForAnnouncement(gameOver, 1), guest.WaitForAnnouncement(gameOver, 1)
	if host.Shows("A player left") {
		t.Error("the reload cost the guest their seat")
	}
	return hosts, guests
}

func wantWinner(t *testing.T, winners, losers string) {
	t.Helper()
	if !strings.Contains(winners, "You win!") || !strings.Contains(losers, "wins!") {
		t.Errorf("the winner heard %q and the loser %q", winners, losers)
	}
}

// wantAgreement checks that both players were told the same ending, whichever it was.
func wantAgreement(t *testing.T, hosts, guests string) {
	t.Helper()
	switch {
	case strings.Contains(hosts, "draw") && hosts == guests:
	case strings.Contains(guests, "You win!"):
		wantWinner(t, guests, hosts)
	default:
		wantWinner(t, hosts, guests)
	}
}

func TestTwoClipsFinishRockPaperScissorsThroughAReload(t *testing.T) {
	host, guest := meet(t, "game=rps&pace=throw",
		performing(t, 2*time.Second, "rock", "none"), performing(t, 2*time.Second, "scissors", "none"))
	hosts, guests := finish(t, host, guest)
	wantWinner(t, hosts, guests)
	// The link is made again for the reloaded page.
	seeVideo(host)
	seeVideo(guest)
}

func TestTwoClipsFinishStandoffThroughAReload(t *testing.T) {
	host, guest := meet(t, "game=standoff&pace=throw",
		performing(t, 2*time.Second, "reload", "shoot"), performing(t, 2*time.Second, "shoot", "reload"))
	hosts, guests := finish(t, host, guest)
	// Who wins depends on where each clip is when the match begins.
	wantAgreement(t, hosts, guests)
	if slices.Contains(movesOf(host), "block") || slices.Contains(movesOf(guest), "block") {
		t.Errorf("neither clip blocks, but: %q", host.Announcements(round))
	}
}

func TestTwoClipsFinishAStaringContestThroughAReload(t *testing.T) {
	host, guest := meet(t, "game=staring",
		performing(t, time.Second, "open"), browser.Options{Clip: clipOf(t, "open", time.Second, "blink", 400*time.Millisecond)})
	guest.WaitForAnnouncement("Blink: got it!", 1)
	hosts, guests := finish(t, host, guest)
	// On a machine too busy to send frames, either player can lose for being out of sight.
	wantAgreement(t, hosts, guests)
	for _, line := range host.Announcements(round) {
		if strings.Contains(line, "Player 1 blinked") {
			t.Errorf("the host's clip never blinks, but: %s", line)
		}
	}
}

func TestVideoIsBlankedAtTheSenderUntilBothHaveThrown(t *testing.T) {
	idle := performing(t, time.Second, "none")
	host, guest := meet(t, "game=rps&pace=throw&format=rounds:1", idle, idle)
	seeVideo(guest)
	getReady(host)
	getReady(guest)

	// The curtain on the guest's screen is not what hides it: the video under it is black.
	guest.WaitForText("No peeking!")
	guest.WaitFor(brightness + " < 20")
	host.Click("Rock")
	guest.Click("Paper")
	guest.WaitForText("Play again")
	seeVideo(guest)
}

func TestTheServerRelaysPicturesWhenThereIsNoDirectLink(t *testing.T) {
	walledIn := performing(t, time.Second, "none")
	walledIn.Script = `window.RTCPeerConnection = class extends RTCPeerConnection {
		constructor() { super({ iceTransportPolicy: "relay" }); }
	};`
	host, guest := meet(t, "game=rps", walledIn, walledIn)
	for _, p := range []*browser.Page{host, guest} {
		p.WaitFor(`document.querySelector(".corner.opponent img")?.naturalWidth > 0`)
	}
}

func TestStrangersSeeOnlySkeletonsUntilBothAgreeToVideo(t *testing.T) {
	server := browser.Serve(t, "--strangers")
	fist := performing(t, time.Second, "rock")
	early, late := browser.Open(t, server.URL, fist), browser.Open(t, server.URL, fist)
	early.Visit("/")
	early.Click("Play a stranger")
	early.Click("Play!")
	early.WaitForText("Looking for a player")
	early.Audit("seeking")
	early.Click("Play Kool A.I. while you wait")
	early.WaitForText("Still looking for a player")

	late.Visit("/?game=rps&opponent=stranger")
	early.Click("Allow video")
	early.WaitForText("if the other player agrees too")
	for _, p := range []*browser.Page{early, late} {
		p.WaitFor(`document.querySelector(".corner.opponent .bones")`)
		if p.Is(`document.querySelector(".corner.opponent :is(video, img)")`) {
			t.Error("a stranger's picture is shown before both agreed")
		}
	}
	late.WaitForText("has offered video")
	late.Audit("stranger")
	late.Click("Allow video")
	seeVideo(early)
	seeVideo(late)

	late.Click("Home")
	early.Click("Find another player")
	early.WaitForText("Looking for a player")
}

func TestARoomHasALinkASpectatorAPauseAndARematchThatTakesBoth(t *testing.T) {
	const name = "<img src=x onerror=a()>"
	server := browser.Serve(t)
	var pages [3]*browser.Page
	for i := range pages {
		pages[i] = browser.Open(t, server.URL, browser.Options{})
	}
	host, guest, spectator := pages[0], pages[1], pages[2]
	host.Visit("/r/our%20room?game=tictactoe&format=rounds:1")
	host.Click("Copy link")
	host.WaitForText("Copied!")
	host.Audit("invitation")
	guest.Visit("/r/our%20room")
	guest.Fill("Your name", name)
	guest.Press('\t')
	host.WaitForText("<img Src=x Onerror=a()>")
	spectator.Visit("/r/our%20room")
	spectator.WaitForText("you are watching")
	spectator.Audit("spectator")
	getReady(host)
	getReady(guest)

	play := func() {
		host.Until("the ending", func() bool {
			for _, p := range pages[:2] {
				var square int
				p.Eval(`[...document.querySelectorAll(".board.mine button")].findIndex((b) => !b.firstChild) + 1`, &square)
				if square > 0 {
					p.TryClick(fmt.Sprintf("Square %d: free", square))
				}
			}
			return host.Shows("Play again")
		})
	}
	play()
	if ending := spectator.WaitForAnnouncement(gameOver, 1); !strings.Contains(ending, "wins!") {
		t.Errorf("the spectator heard %q", ending)
	}
	if points := spectator.Text(".points"); !strings.HasPrefix(points, "Player 1: ") {
		t.Errorf("the spectator sees the first seat's points as %q", points)
	}
	spectator.Audit("spectator-ending")
	host.Click("Play again")
	host.WaitForText("Waiting for the other player")
	guest.Click("Play again")
	host.WaitFor(`document.querySelector(".board")`)

	guest.Visit("about:blank")
	host.WaitForText("Waiting for a player to come back")
	host.Audit("paused")

	guest.Visit("/r/our%20room")
	guest.WaitFor(`document.querySelector(".board")`)
	guest.Click("Home")
	guest.Click("Leave")
	host.Click("Invite a friend")
	host.WaitForText("Send your friend this link")
	spectator.Click("Take the seat")
	getReady(spectator)
	getReady(host)
	spectator.WaitFor(`document.querySelector(".board")`)
}
