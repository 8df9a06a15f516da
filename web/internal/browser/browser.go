// Package browser lets tests use the arcade as a visitor does, in a real Chromium.
//
// A test fails if its page logs an error, opens a dialog or asks another host for anything. Every
// step waits for its condition, so a slow machine makes a test slower and not wrong.
package browser

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/launcher"
	"github.com/go-rod/rod/lib/launcher/flags"
)

// InsecureHost is a name for the server at which a page is not a secure context.
const InsecureHost = "arcade.test"

// Options say what kind of visitor a browser is. The zero value has no camera.
type Options struct {
	// Clip is an .mjpeg file that plays in a loop as the camera.
	Clip string
	// Cameras is a number of cameras that show a test pattern, for when there is no Clip.
	Cameras int
	// Deny refuses every request for permission.
	Deny bool
	// Motion allows animation. It is off by default because drawing it in software is slow.
	Motion bool
	// WebGPU gives the browser a WebGPU that is drawn in software.
	WebGPU bool
	// OtherSite is the address of a second server that the page may use.
	OtherSite string
	// Script runs in each document before the page's own.
	Script string
}

// Open starts a browser of its own for one visitor to a server, and closes it when the test ends.
func Open(t testing.TB, server string, o Options) *Page {
	t.Helper()
	l := launcher.New().Bin(chromium(t)).Leakless(false).HeadlessNew(true).NoSandbox(os.Geteuid() == 0)
	for name, value := range switches(server, o) {
		if value == "" {
			l.Set(name)
		} else {
			l.Set(name, value)
		}
	}
	control, err := l.Launch()
	if err != nil {
		t.Fatalf("starting Chromium: %v", err)
	}
	t.Cleanup(func() {
		l.Kill()
		l.Cleanup()
	})
	b := rod.New().ControlURL(control).NoDefaultDevice()
	if err := b.Connect(); err != nil {
		t.Fatalf("connecting to Chromium: %v", err)
	}
	return newPage(t, b, server, o)
}

func switches(server string, o Options) map[flags.Flag]string {
	s := map[flags.Flag]string{
		"disable-gpu":              "",
		"disable-quic":             "",
		"disable-component-update": "",
		"no-proxy-server":          "",
		"mute-audio":               "",
		// No name resolves, so not even the browser's own services reach another host.
		"host-resolver-rules": fmt.Sprintf("MAP %s %s, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
			InsecureHost, strings.TrimPrefix(server, "http://")),
		// Two browsers find each other on a machine that has no network.
		"allow-loopback-in-peer-connection": "",
		"disable-features":                  "WebRtcHideLocalIpsWithMdns,MediaRouter,Translate",
		"use-fake-device-for-media-stream":  fmt.Sprintf("device-count=%d", o.Cameras),
	}
	if o.Clip != "" {
		s["use-fake-device-for-media-stream"] = ""
		s["use-file-for-fake-video-capture"] = o.Clip
	}
	if o.WebGPU {
		delete(s, "disable-gpu")
		s["enable-unsafe-webgpu"], s["use-webgpu-adapter"] = "", "swiftshader"
	}
	if o.Deny {
		s["deny-permission-prompts"] = ""
	} else {
		s["use-fake-ui-for-media-stream"] = ""
	}
	return s
}

func chromium(t testing.TB) string {
	t.Helper()
	installed, _ := launcher.LookPath()
	path, err := exec.LookPath(cmp.Or(os.Getenv("HANDPLAY_CHROMIUM"), installed, "chromium"))
	if err != nil {
		missing(t, "needs Chromium (put it on PATH, or set HANDPLAY_CHROMIUM): %v", err)
	}
	return path
}

// missing skips a test that lacks something, except in CI, where nothing may be left out.
func missing(t testing.TB, format string, args ...any) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatalf(format, args...)
	}
	t.Skipf(format, args...)
}
