package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/handplay/handplay/gameplay/games"
	"github.com/handplay/handplay/internal/player"
	"github.com/handplay/handplay/internal/testutil/fixture"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/vision/mannequin"
	"github.com/handplay/handplay/vision/observation"
	"github.com/handplay/handplay/web/internal/browser"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// driveWorker gives the page ask, which sends a command to the worker that perceives, and observe.
const driveWorker = `
const worker = new Worker("/sdk/worker.js", { type: "module" });
window.ask = (command) => new Promise((resolve, reject) => {
	worker.onmessage = ({ data }) => data.type === "failed" ? reject(new Error(data.error)) : data.type !== "progress" && resolve(data);
	worker.postMessage(command);
});
window.observe = async (picture, time) => {
	const { width, height } = picture, context = new OffscreenCanvas(width, height).getContext("2d");
	context.drawImage(picture, 0, 0);
	const { observation, took } = await ask({ type: "observe", pixels: context.getImageData(0, 0, width, height).data, width, height, time, fullRate: true });
	return { observation: btoa(String.fromCharCode(...observation)), took };
}; 0`

// A comparison counts the frames that the browser and the server have both read.
type comparison struct {
	page           *browser.Page
	gpu            bool
	frames, agreed float64
	millis         float64 // that the browser took
}

func newComparison(t testing.TB, gpu bool) *comparison {
	c := &comparison{page: browser.Open(t, browser.Serve(t).URL, browser.Options{WebGPU: gpu}), gpu: gpu}
	c.page.Visit("/")
	c.page.Eval(driveWorker, nil)
	return c
}

func (c *comparison) add(t testing.TB, name string, clip frame.Source) {
	game, err := games.Find(name)
	must(t, err)
	recognizer, err := vision.Open(vision.Options{})
	must(t, err)
	defer recognizer.Close()
	here, there := recognizer.NewStream(player.Query(game)), recognizer.NewStream(player.Query(game))
	here.SetFullRate(true)
	c.page.Eval(fmt.Sprintf(`ask({ type: "start", senses: { hand: %t, arms: %t, eyes: %t }, players: 1, gpu: %t })`, game.Senses.Hand, game.Senses.Arms, game.Senses.Eyes, c.gpu), nil)
	fixture.Each(t, clip, func(f *frame.Frame) {
		jpeg, err := f.Shrunk(640).JPEG(85)
		must(t, err)
		sent := frame.Frame{}
		must(t, sent.Decode(jpeg))
		sent.Time = f.Time
		want, err := here.Read(&sent)
		must(t, err)

		var answer struct {
			Observation []byte
			Took        float64
		}
		c.page.Eval(fmt.Sprintf("%s.then((picture) => observe(picture, %g))", browser.Bitmap(jpeg), f.Time.Seconds()*1000), &answer)
		var o observation.Observation
		must(t, o.UnmarshalBinary(answer.Observation))
		o.Time = f.Time
		got, err := there.Interpret(&o)
		must(t, err)
		if c.frames, c.millis = c.frames+1, c.millis+answer.Took; got.Label == want.Label {
			c.agreed++
		} else {
			t.Logf("%s at %v: the browser's is %s (%.2f), and the server's %s (%.2f)", name, f.Time, got.Label, got.Score, want.Label, want.Score)
		}
	})
}

func (c *comparison) check(t *testing.T) {
	t.Helper()
	t.Logf("the labels of %v frames in %v agree", c.agreed, c.frames)
	if !(c.agreed/c.frames >= 0.99) {
		t.Error("want 99%")
	}
}

func TestTheBrowserAndTheServerAgreeOnTheMannequin(t *testing.T) {
	t.Parallel()
	c := newComparison(t, false)
	c.add(t, "rpsls", fixture.Source(t, fixture.Steps("rock", "paper", "scissors", "gone", "lizard", "spock")...))
	c.add(t, "007", fixture.Source(t, fixture.Steps("reload", "shoot", "block")...))
	c.add(t, "staring", fixture.Source(t, fixture.Steps("open", "blink", "open")...))
	c.check(t)
}

func video(t testing.TB, name string) frame.Source {
	clip, err := frame.OpenVideo(fixture.Shared(t, "check/video/"+name))
	must(t, err)
	return clip
}

var realClips = map[string]string{"rpsls": "rpsls-oyyarko.mp4", "007": "standoff-handland.mp4", "staring": "blink-liveportrait-d9.mp4"}

func TestTheBrowserAndTheServerAgreeOnRealPeople(t *testing.T) {
	t.Parallel()
	fixture.Shared(t, "check/video")
	c := newComparison(t, false)
	for game, name := range realClips {
		c.add(t, game, video(t, name))
	}
	c.check(t)
}

// BenchmarkWebGPU runs every network on a WebGPU that is drawn in software, which takes minutes.
func BenchmarkWebGPU(b *testing.B) {
	c := newComparison(b, true)
	for b.Loop() {
		for game, stance := range map[string]string{"rps": "scissors", "007": "block", "staring": "blink"} {
			c.add(b, game, fixture.Source(b, mannequin.Step{Stance: stance, For: 300 * time.Millisecond}))
		}
	}
	b.ReportMetric(c.frames, "frames")
	b.ReportMetric(c.agreed/c.frames, "agreement")
}

// BenchmarkBrowser times perceive in Chromium, with WebAssembly on one thread, reading every frame.
func BenchmarkBrowser(b *testing.B) {
	for game, name := range realClips {
		b.Run(game, func(b *testing.B) {
			c := newComparison(b, false)
			for b.Loop() {
				c.add(b, game, video(b, name))
			}
			b.ReportMetric(1000*c.frames/c.millis, "frames/s")
		})
	}
}

// countSent notes the kind of each binary message that the page sends.
const countSent = `window.sent = [];
WebSocket.prototype.send = new Proxy(WebSocket.prototype.send, { apply(send, socket, [data]) {
	if (typeof data !== "string") sent.push(data[0]);
	return send.call(socket, data);
} });`

func TestNoPictureLeavesABrowserThatPerceives(t *testing.T) {
	p := browser.Open(t, browser.Serve(t, "--recognize", "browser").URL, browser.Options{Script: browser.ControlledCamera + countSent})
	p.Visit("/?game=rps&pace=throw&format=rounds:1")
	p.WaitForText("Loading hand reading")
	p.ShowCamera(fixture.JPEG(t, "rock"))
	p.WaitForAnnouncement("Rock: got it!", 1)
	p.WaitFor(`document.querySelector(".corner.you .bones")`)
	getReady(p)
	p.ShowCamera(fixture.JPEG(t, "scissors"))
	p.WaitForAnnouncement(gameOver, 1)
	if !p.Shows("Pictures stay on this device") || !p.Is(`sent.length > 0 && sent.every((kind) => kind === 3)`) {
		t.Errorf("the page says %q, or has sent a picture", p.Text(".privacy"))
	}
}

// adjustSpeed makes the worker seem to take window.took milliseconds for everything.
const adjustSpeed = `window.took = 1;
window.Worker = class extends Worker {
	set onmessage(listener) { super.onmessage = ({ data }) => listener({ data: { ...data, took } }); }
};`

func TestTheServerTakesOverFromABrowserThatBecomesSlowWithNoBreakInTheMatch(t *testing.T) {
	p := visit(t, "/?game=rps&pace=throw&format=rounds:2", browser.Options{Script: browser.ControlledCamera + countSent + adjustSpeed})
	p.ShowCamera(fixture.JPEG(t, "none"))
	p.WaitFor(`sent.at(-1) === 3`)
	p.WaitForText("Pictures stay on this device")
	getReady(p)
	p.ShowCamera(fixture.JPEG(t, "rock"))
	p.WaitForAnnouncement(round, 1)
	p.Eval(`took = 500`, nil)
	p.WaitForText("Pictures go to the server")
	p.WaitFor(`sent.slice(-10).every((kind) => kind === 1)`)
	p.ShowCamera(fixture.JPEG(t, "scissors"))
	if p.WaitForAnnouncement(gameOver, 1); !slices.Equal(movesOf(p), []string{"rock", "scissors"}) {
		t.Errorf("played %q", movesOf(p))
	}
}

func TestWithNoWorkerTheServerReadsUnlessItsHostForbidsThat(t *testing.T) {
	t.Parallel()
	for place, want := range map[string]string{"auto": "Pictures go to the server", "browser": "This device cannot read gestures"} {
		p := browser.Open(t, browser.Serve(t, "--recognize", place).URL, browser.Options{Script: browser.ControlledCamera + `delete window.Worker;`})
		p.Visit("/?game=rps")
		p.WaitForText(want)
	}
}

func TestTheExampleOnAnotherSiteTurnsSlidesByGesture(t *testing.T) {
	site := httptest.NewUnstartedServer(nil)
	origin := "http://" + site.Listener.Addr().String()
	server := browser.Serve(t, "--allow-origin", origin)
	page, err := os.ReadFile(filepath.Join(fixture.Root(t), "docs", "examples", "slides.html"))
	must(t, err)
	site.Config.Handler = http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, strings.ReplaceAll(string(page), "http://127.0.0.1:8080", server.URL))
	})
	site.Start()
	t.Cleanup(site.Close)

	p := browser.Open(t, server.URL, browser.Options{Script: browser.ControlledCamera + countSent, OtherSite: origin})
	p.Visit(origin)
	for i, label := range []string{"paper", "scissors"} {
		p.ShowCamera(fixture.JPEG(t, label))
		p.WaitFor(fmt.Sprintf(`document.querySelectorAll("section")[%d].checkVisibility()`, 1-i))
	}
	var problem string
	p.Eval(fmt.Sprintf(`import("%s/sdk/handplay.js").then(({ watch }) => watch({ model: "missing" })).catch(String)`, server.URL), &problem)
	p.Until("the refusal in the log", func() bool { return len(p.TakeFaults()) > 0 })
	if !strings.Contains(problem, `no model "missing"`) || p.Is(`sent.includes(1)`) {
		t.Errorf("an unknown model gave %q, or a picture was sent", problem)
	}
}

// holdMessages keeps the server's messages in window.held while that is a list, and notes the size of the last one sent.
const holdMessages = `window.WebSocket = class extends WebSocket {
	set onmessage(listener) { super.onmessage = (event) => window.held ? held.push(() => listener(event)) : listener(event); }
	send(data) { if (typeof data !== "string") window.sentBytes = data.length; super.send(data); }
};`

func TestTheSDKLeavesOutAHandThatHasLeftBeforeItsReadingArrives(t *testing.T) {
	p := visit(t, "/", browser.Options{Script: browser.ControlledCamera + holdMessages})
	p.ShowCamera(fixture.JPEG(t, "rock"))
	p.Eval(`window.seen = []; import("/sdk/handplay.js").then(({ watch }) => watch({ game: "rps", onReading: (r) => seen.push(r) })).then(() => {})`, nil)
	p.WaitFor(`seen.at(-1)?.label === "rock" && seen.at(-1).hands[0].landmarks.length === 21`)
	p.Eval(`held = []; seen = []; 0`, nil)
	p.WaitFor(`held.length > 2`)
	p.ShowCamera(fixture.JPEG(t, "none"))
	p.WaitFor(`sentBytes < 100`) // an observation of no hand
	p.Eval(`for (const deliver of held) deliver(); 0`, nil)
	if !p.Is(`seen.some((r) => r.label === "rock") && seen.every((r) => !r.hands.length)`) {
		t.Error("a hand was reported without its landmarks")
	}
}

func TestNpmInstallsTheSDKWithItsTypes(t *testing.T) {
	t.Parallel()
	server, dir := browser.Serve(t), t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "package.json"), []byte(`{"type": "module"}`), 0o600))
	must(t, os.WriteFile(filepath.Join(dir, "page.ts"), []byte(`import { watch } from "handplay";
		// @ts-expect-error
		watch({ where: "elsewhere", onGesture: ({ label }) => label.length });`), 0o600))
	for _, args := range [][]string{
		{"npm", "install", "--no-audit", "--no-update-notifier", "--noproxy", "127.0.0.1", server.URL + "/sdk/handplay.tgz"},
		{filepath.Join(fixture.Root(t), "web/client/node_modules/.bin/tsc"), "--strict", "--noEmit", "--module", "nodenext", "page.ts"},
		{"node", "--input-type=module", "--eval", `import { watch } from "handplay"`},
	} {
		cmd := exec.CommandContext(t.Context(), args[0], args[1:]...)
		cmd.Dir = dir
		if output, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", args, err, output)
		}
	}
}

func TestThePythonExampleReadsTheStream(t *testing.T) {
	server := browser.Serve(t)
	args := []string{filepath.Join(fixture.Root(t), "docs", "examples", "stream.py"), "ws" + strings.TrimPrefix(server.URL, "http") + "/v1/stream?game=rps"}
	for _, label := range []string{"rock", "paper"} {
		args = append(args, slices.Repeat([]string{fixture.PictureFile(t, label)}, fixture.FPS)...)
	}
	cmd := exec.CommandContext(t.Context(), "python3", args...)
	cmd.Env = append(os.Environ(), "no_proxy=127.0.0.1")
	if output, err := cmd.CombinedOutput(); err != nil || string(output) != "rock begins\nrock ends\npaper begins\n" {
		t.Errorf("%v\n%s", err, output)
	}
}
