package e2e

import (
	"fmt"
	"net"
	"testing"

	"github.com/pion/turn/v4"

	"github.com/handplay/handplay/internal/testutil/fixture"
	"github.com/handplay/handplay/web/internal/browser"
)

func inEachEngine(t *testing.T, test func(*testing.T, browser.Engine)) {
	for _, engine := range []browser.Engine{browser.Firefox, browser.WebKit} {
		t.Run(string(engine), func(t *testing.T) { test(t, engine) })
	}
}

func TestOtherBrowsersPlayByCameraInARoomAndRunTheSDK(t *testing.T) {
	inEachEngine(t, func(t *testing.T, engine browser.Engine) {
		server := browser.Serve(t, "--recognize", "browser")
		host := browser.Open(t, server.URL, browser.Options{Script: `localStorage["handplay.v1.use-camera"] = false`})
		host.Visit("/r/den?game=rps&pace=throw&format=rounds:1")
		host.WaitForText("Send your friend this link")

		p := browser.OpenOther(t, engine, server.URL, "/r/den", browser.Options{Script: browser.ControlledCamera})
		p.ShowCamera(fixture.JPEG(t, "scissors"))
		p.WaitForText("Scissors: got it!")
		if engine == browser.WebKit { // its stream of a canvas goes on showing the first picture
			p.Eval(`void (CanvasRenderingContext2D.prototype.drawImage = new Proxy(CanvasRenderingContext2D.prototype.drawImage, {
				apply: (draw, context, [source, ...place]) => draw.call(context, source.srcObject ? cameraPicture : source, ...place),
			}))`)
		}
		p.ShowCamera(fixture.JPEG(t, "rock"))
		p.WaitForText("Rock: got it!")
		p.Click("Skip and play")
		getReady(host)
		host.Click("Paper")
		p.WaitFor(`document.querySelector(".scoreboard")`)
		p.ShowCamera(fixture.JPEG(t, "scissors"))
		p.WaitForText("You win!")
		p.Click("Home")

		for _, where := range []string{"browser", "server"} {
			p.Eval(fmt.Sprintf(`import("/sdk/handplay.js").then(({ watch }) => watch({ game: "rps", where: %q, onGesture: ({ label }) => { window.seen = label } })).then((w) => { window.watcher = w })`, where))
			p.WaitFor(`window.seen === "scissors"`)
			p.Eval(`(watcher.stop(), window.seen = "")`)
		}
	})
}

func TestOtherBrowsersExplainARefusedCameraAndPlayWithButtons(t *testing.T) {
	inEachEngine(t, func(t *testing.T, engine browser.Engine) {
		o := browser.Options{Deny: true}
		if engine == browser.WebKit { // its MiniBrowser has no way to refuse but a click on its own window
			o.Script = `MediaDevices.prototype.getUserMedia = () => Promise.reject(new DOMException("", "NotAllowedError"));`
		}
		p := browser.OpenOther(t, engine, browser.Serve(t).URL, "/?game=rps&format=rounds:1", o)
		p.WaitForText("The camera is not allowed")
		p.Click("Rock")
		p.WaitForText("Play again")
	})
}

func TestVideoGoesThroughATURNServerWhenThereIsNoDirectLink(t *testing.T) {
	const secret = "shared"
	conn, err := net.ListenPacket("udp4", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	relay, err := turn.NewServer(turn.ServerConfig{
		Realm: "handplay", AuthHandler: turn.LongTermTURNRESTAuthHandler(secret, nil),
		PacketConnConfigs: []turn.PacketConnConfig{{
			PacketConn: conn, RelayAddressGenerator: &turn.RelayAddressGeneratorStatic{RelayAddress: net.IPv4(127, 0, 0, 1), Address: "127.0.0.1"},
		}},
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { relay.Close() })

	server := browser.Serve(t, "--ice-server", "turn:"+conn.LocalAddr().String(), "--turn-secret", secret, "--recognize", "server")
	relayOnly := browser.Options{Script: browser.ControlledCamera + `window.RTCPeerConnection = class extends RTCPeerConnection {
		constructor(options) { super({ ...options, iceTransportPolicy: "relay" }); }
	};`}
	pages := []*browser.Page{browser.Open(t, server.URL, relayOnly), browser.Open(t, server.URL, relayOnly)}
	for _, p := range pages {
		p.Visit("/r/den?game=rps")
		p.ShowCamera(fixture.JPEG(t, "none"))
	}
	for _, p := range pages {
		seeVideo(p)
	}
	if relay.AllocationCount() < 2 {
		t.Errorf("the TURN server relays for %d players", relay.AllocationCount())
	}
}
