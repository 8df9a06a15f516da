package browser

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/go-rod/rod/lib/proto"

	"github.com/handplay/handplay/internal/testutil/fixture"
)

// Screen is the size of a browser's window.
type Screen struct {
	Name          string
	Width, Height int
}

// The screens that the arcade is held to.
var (
	Phone     = Screen{"phone", 360, 560}
	Landscape = Screen{"landscape", 640, 360}
	Desktop   = Screen{"desktop", 1280, 720}
	Projector = Screen{"projector", 1920, 1080}
)

const violations = `axe.run({ resultTypes: ["violations"] }).then(({ violations }) => violations
	.filter(({ impact }) => impact === "serious" || impact === "critical")
	.flatMap(({ help, nodes }) => nodes.map((node) => help + ": " + node.html + " " + node.failureSummary)))`

// overflowing lists the text that is under 12 pixels or wider than its box, and the buttons for
// a move or for a party's next match that are not wholly on screen.
const overflowing = `(scrollTo(0, 0), [...document.querySelectorAll("body *")]).flatMap((e) => {
	const { top, bottom, left, right } = e.getBoundingClientRect();
	const hasText = [...e.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim()) || e.matches("input");
	if (!e.checkVisibility()) return [];
	if (hasText && parseFloat(getComputedStyle(e).fontSize) < 12) return ["small text: " + e.outerHTML.slice(0, 80)];
	if (e.matches("button, label, li") && !e.querySelector(".badge") && e.scrollWidth > e.clientWidth + 1) return ["cut off: " + e.textContent];
	if (e.matches(".move, .board button, .party .ready button") && (top < 0 || left < 0 || bottom > innerHeight + 0.5 || right > innerWidth))
		return ["off screen: " + (e.ariaLabel ?? e.textContent)];
	return [];
})`

// Resize changes the size of the window.
func (p *Page) Resize(s Screen) {
	p.t.Helper()
	p.must(p.tab.SetViewport(&proto.EmulationSetDeviceMetricsOverride{Width: s.Width, Height: s.Height, DeviceScaleFactor: 1}))
}

// ReduceMotion makes the visitor one who has asked their system for no animation.
func (p *Page) ReduceMotion() {
	p.t.Helper()
	reduce := &proto.EmulationMediaFeature{Name: "prefers-reduced-motion", Value: "reduce"}
	p.must(proto.EmulationSetEmulatedMedia{Features: []*proto.EmulationMediaFeature{reduce}}.Call(p.tab))
}

// Screenshot saves what a screen would show, if $HANDPLAY_SCREENSHOTS names a folder for it.
func (p *Page) Screenshot(name string, screen Screen) {
	p.t.Helper()
	if dir := os.Getenv("HANDPLAY_SCREENSHOTS"); dir != "" {
		p.Resize(screen)
		picture, err := p.tab.Screenshot(!p.Is(`document.querySelector(".match")`), nil)
		p.must(err)
		p.must(os.WriteFile(filepath.Join(dir, name+"."+screen.Name+".png"), picture, 0o600))
	}
}

// Audit fails the test if what is shown now does not fit each of the usual screens and any more, or if axe-core finds
// something serious in it. It takes a screenshot of each.
func (p *Page) Audit(name string, more ...Screen) {
	p.t.Helper()
	p.ReduceMotion() // the colours of a thing in mid-fade say nothing
	for _, screen := range append(more, Desktop, Landscape, Phone) {
		p.Resize(screen)
		p.WaitFor(fmt.Sprintf(`innerWidth === %d && document.fonts.ready`, screen.Width))
		if p.Is(`document.documentElement.scrollWidth > innerWidth`) {
			p.t.Errorf("%s is too wide for a %s screen", name, screen.Name)
		}
		var found []string
		if p.Eval(overflowing, &found); len(found) > 0 {
			p.t.Errorf("%s on a %s screen: %q", name, screen.Name, found)
		}
		p.Screenshot(name, screen)
	}

	if !p.Is(`window.axe`) {
		axe, err := os.ReadFile(filepath.Join(fixture.Root(p.t), "web", "client", "node_modules", "axe-core", "axe.min.js"))
		p.must(err)
		p.Eval(string(axe)+";0", nil)
	}
	var found []string
	p.Eval(violations, &found)
	for _, violation := range found {
		p.t.Errorf("%s: %s", name, violation)
	}
}
