package browser

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// An Engine is a browser other than Chromium.
type Engine string

// The engines.
const (
	Firefox Engine = "Firefox"
	WebKit  Engine = "WebKit"
)

// driver makes a page evaluate what the test sends. Each expression comes as a module, since the
// page's security policy forbids eval.
const driver = `
const faults = [];
addEventListener("error", (event) => faults.push(event.message));
addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
addEventListener("securitypolicyviolation", (event) => faults.push("blocked " + event.blockedURI));
addEventListener("load", async () => {
	for (;;) {
		const answer = await import("/driver/next?" + Math.random()).then((module) => module.default()).then((value) => ({ value }), (error) => ({ error: String(error) }));
		await fetch("/driver/answer", { method: "POST", body: JSON.stringify({ ...answer, faults: faults.splice(0) }) });
	}
});`

type answer struct {
	Value  json.RawMessage
	Error  string
	Faults []string
}

// An Other is one page in Firefox or WebKit. It is served through a proxy that adds a script to it,
// so neither browser needs a driver of its own.
type Other struct {
	t           testing.TB
	expressions chan string
	answers     chan answer
}

// OpenOther starts a browser at a path of a server, and closes it when the test ends. Of the
// options it takes Deny and Script.
func OpenOther(t testing.TB, engine Engine, server, path string, o Options) *Other {
	t.Helper()
	p := &Other{t: t, expressions: make(chan string), answers: make(chan answer, 1)}
	proxy := httptest.NewServer(p.proxy(server, o.Script))
	t.Cleanup(proxy.Close)

	ctx, stop := context.WithCancel(context.WithoutCancel(t.Context()))
	home := t.TempDir()
	args := commandLine(t, engine, home, proxy.URL, o)
	cmd := exec.CommandContext(ctx, args[0], append(args[1:], proxy.URL+path)...)
	cmd.Env = append(os.Environ(), "HOME="+home, "WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS=1", "WEBKIT_DISABLE_COMPOSITING_MODE=1", "no_proxy=127.0.0.1")
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) }
	var printed transcript
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = &printed, &printed, 10*time.Second
	if err := cmd.Start(); err != nil {
		stop()
		t.Fatal(err)
	}
	var running sync.WaitGroup
	running.Go(func() { _ = cmd.Wait() }) // it is killed
	t.Cleanup(func() {
		stop()
		if running.Wait(); t.Failed() {
			t.Logf("%s printed:\n%s", engine, &printed.text)
		}
	})
	return p
}

func commandLine(t testing.TB, engine Engine, home, proxy string, o Options) []string {
	t.Helper()
	if engine == WebKit {
		programs, _ := filepath.Glob("/usr/lib/*/webkit2gtk-4.*/MiniBrowser")
		if _, err := exec.LookPath("xvfb-run"); err != nil || len(programs) == 0 {
			missing(t, "needs WebKitGTK's MiniBrowser and xvfb-run (Debian's webkit2gtk-driver and xvfb)")
		}
		return []string{"xvfb-run", "--auto-servernum", programs[0], "--enable-media-stream=true"}
	}
	program, err := exec.LookPath("firefox-esr")
	if err != nil {
		if program, err = exec.LookPath("firefox"); err != nil {
			missing(t, "needs Firefox on PATH")
		}
	}
	// What Firefox asks of its makers goes to the proxy, which refuses it.
	port, permission := proxy[strings.LastIndex(proxy, ":")+1:], map[bool]string{false: "1", true: "2"}[o.Deny]
	var preferences strings.Builder
	for name, value := range map[string]string{
		"network.proxy.type": "1", "network.proxy.failover_direct": "false", "network.proxy.allow_bypass": "false", "network.dns.disabled": "true",
		"network.proxy.http": `"127.0.0.1"`, "network.proxy.http_port": port, "network.proxy.ssl": `"127.0.0.1"`, "network.proxy.ssl_port": port,
		"media.navigator.streams.fake": "true", "permissions.default.camera": permission,
		"media.peerconnection.ice.loopback": "true", "media.peerconnection.ice.obfuscate_host_addresses": "false",
		"browser.aboutwelcome.enabled": "false", "datareporting.policy.dataSubmissionEnabled": "false", "ui.prefersReducedMotion": "1",
	} {
		fmt.Fprintf(&preferences, "user_pref(%q, %s);\n", name, value)
	}
	if err := os.WriteFile(filepath.Join(home, "user.js"), []byte(preferences.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	return []string{program, "--headless", "--no-remote", "--profile", home}
}

func (p *Other) proxy(server, script string) http.Handler {
	target, _ := url.Parse(server)
	arcade := httputil.NewSingleHostReverseProxy(target)
	arcade.ErrorHandler = func(http.ResponseWriter, *http.Request, error) {}
	arcade.ModifyResponse = func(r *http.Response) error {
		if !strings.HasPrefix(r.Header.Get("Content-Type"), "text/html") {
			return nil
		}
		page, err := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(bytes.Replace(page, []byte("<head>"), []byte(`<head><script src="/driver/start"></script>`), 1)))
		r.Header.Del("Content-Length")
		return err
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.Host != "" || r.Method == http.MethodConnect:
			w.WriteHeader(http.StatusForbidden)
		case r.URL.Path == "/driver/start":
			w.Header().Set("Content-Type", "text/javascript")
			fmt.Fprint(w, script, driver)
		case r.URL.Path == "/driver/next":
			w.Header().Set("Content-Type", "text/javascript")
			select {
			case expression := <-p.expressions:
				fmt.Fprintf(w, "export default async () => (%s)", expression)
			case <-r.Context().Done():
			}
		case r.URL.Path == "/driver/answer":
			var a answer
			if json.NewDecoder(r.Body).Decode(&a) == nil {
				p.answers <- a
			}
		default:
			if strings.Contains(r.Header.Get("Accept"), "text/html") {
				r.Header.Set("Accept-Encoding", "identity")
			}
			arcade.ServeHTTP(w, r)
		}
	})
}

// Eval evaluates JavaScript in the page, and returns its value as JSON.
func (p *Other) Eval(expression string) string {
	p.t.Helper()
	giveUp := time.After(timeout)
	for send := p.expressions; ; {
		select {
		case send <- expression:
			send = nil
		case a := <-p.answers:
			if a.Error != "" || len(a.Faults) > 0 {
				p.t.Fatalf("%.200s: %s %q", expression, a.Error, a.Faults)
			}
			return string(a.Value)
		case <-giveUp:
			p.t.Fatalf("the browser did not answer %.200s", expression)
		}
	}
}

// WaitFor waits until a JavaScript expression is truthy.
func (p *Other) WaitFor(expression string) {
	p.t.Helper()
	for deadline := time.Now().Add(timeout); p.Eval("!!("+expression+")") != "true"; time.Sleep(2 * poll) {
		if time.Now().After(deadline) {
			p.t.Fatalf("gave up waiting for %s\nscreen: %s", expression, p.Eval("document.body.textContent"))
		}
	}
}

// WaitForText waits for words to be on the screen, or to have been announced.
func (p *Other) WaitForText(text string) {
	p.t.Helper()
	p.WaitFor(fmt.Sprintf("document.body.textContent.includes(%q)", text))
}

// Click waits for a control with a name, and clicks it.
func (p *Other) Click(name string) {
	p.t.Helper()
	p.WaitFor(fmt.Sprintf("((control) => (control?.click(), control))((%s)(%q))", find, name))
}

// ShowCamera puts a JPEG in front of the [ControlledCamera].
func (p *Other) ShowCamera(jpeg []byte) {
	p.t.Helper()
	p.Eval(showCamera(jpeg))
}
