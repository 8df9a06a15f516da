package browser

import (
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"
)

const (
	// timeout is how long one step may take on a machine that is very busy.
	timeout = 3 * time.Minute
	poll    = 50 * time.Millisecond
)

// listen reports what a screen reader would be told, and any breach of the page's security policy.
const listen = `
new MutationObserver((changes) => {
	for (const { target, addedNodes } of changes)
		if (target.role === "log") for (const line of addedNodes) console.debug(line.textContent);
}).observe(document, { childList: true, subtree: true });
addEventListener("securitypolicyviolation", (event) => console.error("blocked " + event.blockedURI));
`

// find is a function that returns the control with a label, or whose words begin with it.
const find = `(name) => [...document.querySelectorAll("button, a, label")]
	.filter((e) => e.ariaDisabled !== "true")
	.sort((a, b) => a.textContent.length - b.textContent.length)
	.find((e) => (e.ariaLabel ?? e.textContent).trim().startsWith(name))`

// Page is one tab.
type Page struct {
	t       testing.TB
	tab     *rod.Page
	server  string
	options Options

	mu         sync.Mutex
	heard      []string
	faults     []string
	downloaded int
}

func newPage(t testing.TB, b *rod.Browser, server string, o Options) *Page {
	t.Helper()
	p := &Page{t: t, server: server, options: o}
	var err error
	p.tab, err = b.Page(proto.TargetCreateTarget{})
	p.must(err)
	_, err = p.tab.EvalOnNewDocument(listen + o.Script)
	p.must(err)
	p.Resize(Phone)
	if !o.Motion {
		p.ReduceMotion()
	}

	ctx, stop := context.WithCancel(context.Background())
	watch := p.tab.Context(ctx).EachEvent(
		p.logged,
		func(e *proto.RuntimeExceptionThrown) { p.fault("threw %s", e.ExceptionDetails.Exception.Description) },
		func(e *proto.PageJavascriptDialogOpening) { p.fault("opened a dialog: %s", e.Message) },
		func(e *proto.NetworkRequestWillBeSent) { p.asked(e.Request.URL) },
		func(e *proto.NetworkWebSocketCreated) { p.asked(e.URL) },
		func(e *proto.LogEntryAdded) {
			if e.Entry.Level == proto.LogLogEntryLevelError {
				p.fault("logged %s %s", e.Entry.Text, e.Entry.URL)
			}
		},
		func(e *proto.NetworkLoadingFinished) {
			p.mu.Lock()
			defer p.mu.Unlock()
			p.downloaded += int(e.EncodedDataLength)
		},
	)
	var watching sync.WaitGroup
	watching.Go(watch)
	t.Cleanup(func() {
		stop()
		watching.Wait()
		for _, fault := range p.TakeFaults() {
			t.Errorf("the page %s", fault)
		}
	})
	return p
}

func (p *Page) logged(e *proto.RuntimeConsoleAPICalled) {
	if len(e.Args) == 0 {
		return
	}
	text := e.Args[0].Value.Str()
	if e.Type != proto.RuntimeConsoleAPICalledTypeDebug {
		p.fault("logged %s %s", text, e.Args[0].Description)
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.heard = append(p.heard, text)
}

func (p *Page) asked(address string) {
	u, err := url.Parse(address)
	if err != nil || u.Host != "" && u.Host != InsecureHost && "http://"+u.Host != p.server && "http://"+u.Host != p.options.OtherSite {
		p.fault("asked another host for %s", address)
	}
}

func (p *Page) fault(format string, args ...any) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.faults = append(p.faults, fmt.Sprintf(format, args...))
}

// TakeFaults returns what the page has done wrong so far, which then no longer fails the test.
func (p *Page) TakeFaults() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	faults := p.faults
	p.faults = nil
	return faults
}

// Downloaded returns how many bytes of HTTP responses have crossed the wire.
func (p *Page) Downloaded() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.downloaded
}

// Announcements returns the announcements to screen readers that begin with a prefix, across reloads.
func (p *Page) Announcements(prefix string) []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(p.heard), func(line string) bool { return !strings.HasPrefix(line, prefix) })
}

func (p *Page) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

// Visit opens a path of the server, or a whole URL.
func (p *Page) Visit(address string) {
	p.t.Helper()
	if strings.HasPrefix(address, "/") {
		address = p.server + address
	}
	p.load(func() error { return p.tab.Timeout(timeout).Navigate(address) })
}

// NewTab opens another tab of the same browser, which shares this one's local storage.
func (p *Page) NewTab() *Page { return newPage(p.t, p.tab.Browser(), p.server, p.options) }

// Server returns the address of the server.
func (p *Page) Server() string { return p.server }

// Close closes the tab.
func (p *Page) Close() { p.must(p.tab.Close()) }

// DoubleClick clicks twice where a control is, whatever is there for the second click.
func (p *Page) DoubleClick(name string) {
	p.t.Helper()
	p.Click(name)
	p.must(p.tab.Mouse.Click(proto.InputMouseButtonLeft, 2))
}

// Reload loads the page again.
func (p *Page) Reload() {
	p.t.Helper()
	p.load(func() error { return proto.PageReload{}.Call(p.tab) })
}

func (p *Page) load(navigate func() error) {
	p.t.Helper()
	p.Eval(`window.stale = true`, nil)
	p.must(navigate())
	p.WaitFor(`!window.stale && document.readyState === "complete"`)
}

func (p *Page) eval(expression string, result any) error {
	r, err := proto.RuntimeEvaluate{Expression: expression, AwaitPromise: true, ReturnByValue: true}.Call(p.tab.Timeout(timeout))
	switch {
	case err != nil:
		return err
	case r.ExceptionDetails != nil:
		return fmt.Errorf("%.200s: %s", expression, r.Result.Description)
	case result == nil:
		return nil
	}
	return r.Result.Value.Unmarshal(result)
}

// Eval evaluates JavaScript in the page, and stores its value in result unless that is nil.
func (p *Page) Eval(expression string, result any) {
	p.t.Helper()
	p.must(p.eval(expression, result))
}

// Is reports whether a JavaScript expression is truthy. While the page is between documents nothing is.
func (p *Page) Is(expression string) bool {
	var truthy bool
	return p.eval("(async () => !!await ("+expression+"))()", &truthy) == nil && truthy
}

// Text returns the words of the first element that matches a selector, or "".
func (p *Page) Text(selector string) (text string) {
	p.t.Helper()
	p.Eval(fmt.Sprintf(`document.querySelector(%q)?.textContent ?? ""`, selector), &text)
	return text
}

// Shows reports whether the screen has these words on it now.
func (p *Page) Shows(text string) bool {
	return p.Is(fmt.Sprintf(`[...document.querySelectorAll(".screen, main, .toast")].some((e) => e.textContent.includes(%q))`, text))
}

// Until calls done again and again until it is true.
func (p *Page) Until(what string, done func() bool) {
	p.t.Helper()
	for deadline := time.Now().Add(timeout); !done(); time.Sleep(poll) {
		if time.Now().After(deadline) {
			p.t.Fatalf("gave up waiting for %s\nscreen: %s\nannounced: %q", what, p.Text(".screen, main"), p.Announcements(""))
		}
	}
}

// WaitFor waits until a JavaScript expression is truthy.
func (p *Page) WaitFor(expression string) {
	p.t.Helper()
	p.Until(expression, func() bool { return p.Is(expression) })
}

// WaitForText waits for words to be on the screen.
func (p *Page) WaitForText(text string) {
	p.t.Helper()
	p.Until(fmt.Sprintf("%q on the screen", text), func() bool { return p.Shows(text) })
}

// WaitForAnnouncement waits for the nth announcement that begins with a prefix, counting from 1, and returns it.
func (p *Page) WaitForAnnouncement(prefix string, n int) string {
	p.t.Helper()
	p.Until(fmt.Sprintf("announcement %d of %q", n, prefix), func() bool { return len(p.Announcements(prefix)) >= n })
	return p.Announcements(prefix)[n-1]
}

// Click waits for a button, link or field with a name, and clicks it with the mouse.
func (p *Page) Click(name string) {
	p.t.Helper()
	p.Until(fmt.Sprintf("a control named %q", name), func() bool { return p.TryClick(name) })
}

// TryClick clicks a control if it is there now. A click that lands beside it, because the layout
// moved meanwhile, is swallowed and reported as false.
func (p *Page) TryClick(name string) bool {
	p.t.Helper()
	_, _ = p.tab.Activate() // a tab in the background draws nothing; a failure shows in what follows
	var at *proto.Point
	err := p.eval(fmt.Sprintf(`(() => {
		const control = (%s)(%q);
		if (!control) return null;
		window.missed = true;
		addEventListener("click", (event) => {
			window.missed = !control.contains(event.target);
			if (window.missed) { event.stopPropagation(); event.preventDefault(); }
		}, { capture: true, once: true });
		control.scrollIntoView({ block: "nearest" });
		const { x, y, width, height } = control.getBoundingClientRect();
		return { x: x + width / 2, y: y + height / 2 };
	})()`, find, name), &at)
	if err != nil || at == nil {
		return false
	}
	p.must(p.tab.Mouse.MoveTo(*at))
	p.must(p.tab.Mouse.Click(proto.InputMouseButtonLeft, 1))
	return !p.Is("window.missed")
}

// Fill types into the field with a label, in place of what it held.
func (p *Page) Fill(label, text string) {
	p.t.Helper()
	p.Click(label)
	p.Eval(`document.activeElement.select()`, nil)
	p.must(p.tab.InsertText(text))
}

// Upload chooses a file in the first file field.
func (p *Page) Upload(path string) {
	p.t.Helper()
	field, err := p.tab.Timeout(timeout).Element("input[type=file]")
	p.must(err)
	p.must(field.SetFiles([]string{path}))
}

// Press presses keys, one after another.
func (p *Page) Press(keys ...input.Key) {
	p.t.Helper()
	p.must(p.tab.Keyboard.Type(keys...))
}
