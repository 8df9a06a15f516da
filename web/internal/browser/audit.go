package browser

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/go-rod/rod/lib/proto"

	"github.com/handplay/handplay/internal/fixture"
)

// Screen is the size of a browser's window.
type Screen struct {
	Name          string
	Width, Height int
}

// The screens that the arcade is held to.
var (
	Phone     = Screen{"phone", 360, 640}
	Landscape = Screen{"landscape", 640, 360}
	Desktop   = Screen{"desktop", 1280, 720}
)

const violations = `axe.run({ resultTypes: ["violations"] }).then(({ violations }) => violations
	.filter(({ impact }) => impact === "serious" || impact === "critical")
	.flatMap(({ help, nodes }) => nodes.map((node) => help + ": " + node.html + " " + node.failureSummary)))`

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

// Audit fails the test if what is shown now is wider than any of the screens, or if axe-core finds
// something serious in it. If $HANDPLAY_SCREENSHOTS names a folder, it gets a picture for each screen.
func (p *Page) Audit(name string) {
	p.t.Helper()
	p.ReduceMotion() // the colours of a thing in mid-fade say nothing
	for _, screen := range []Screen{Desktop, Landscape, Phone} {
		p.Resize(screen)
		p.WaitFor(fmt.Sprintf(`innerWidth === %d && document.fonts.ready`, screen.Width))
		if p.Is(`document.documentElement.scrollWidth > innerWidth`) {
			p.t.Errorf("%s is too wide for a %s screen", name, screen.Name)
		}
		if dir := os.Getenv("HANDPLAY_SCREENSHOTS"); dir != "" {
			picture, err := p.tab.Screenshot(true, nil)
			p.must(err)
			p.must(os.WriteFile(filepath.Join(dir, name+"."+screen.Name+".png"), picture, 0o600))
		}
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
