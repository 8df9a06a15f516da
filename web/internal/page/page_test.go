package page

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/fstest"
)

var built = site{files: fstest.MapFS{
	"index.html":           {Data: []byte("page")},
	"assets/main-A1.js":    {Data: []byte("plain")},
	"assets/main-A1.js.br": {Data: []byte("brotli")},
	"assets/main-A1.js.gz": {Data: []byte("gzip")},
}}

func get(h http.Handler, path, header, value string) *httptest.ResponseRecorder {
	r := httptest.NewRequest(http.MethodGet, path, nil)
	r.Header.Set(header, value)
	w := httptest.NewRecorder()
	h.ServeHTTP(w, r)
	return w
}

func TestAssetsComeInTheSmallestEncodingAccepted(t *testing.T) {
	for accepted, want := range map[string][2]string{
		"gzip, deflate, br": {"brotli", "br"},
		"GZIP":              {"gzip", "gzip"},
		"br;q=0, gzip;q=.5": {"gzip", "gzip"},
		"":                  {"plain", ""},
	} {
		w := get(built, "/assets/main-A1.js", "Accept-Encoding", accepted)
		if got := [2]string{w.Body.String(), w.Header().Get("Content-Encoding")}; got != want {
			t.Errorf("accepting %q: got %q, want %q", accepted, got, want)
		}
		if got := w.Header().Get("Cache-Control"); !strings.Contains(got, "immutable") {
			t.Errorf("accepting %q: Cache-Control is %q, want it kept for good", accepted, got)
		}
	}
}

func TestThePageIsServedInRoomsAndRevalidated(t *testing.T) {
	first := get(built, "/r/some-room.js", "Accept-Encoding", "br")
	if first.Body.String() != "page" || first.Header().Get("Cache-Control") != "no-cache" {
		t.Fatalf("got %q with headers %v", first.Body, first.Header())
	}
	if again := get(built, "/", "If-None-Match", first.Header().Get("ETag")); again.Code != http.StatusNotModified {
		t.Errorf("a second visit got status %d, want 304", again.Code)
	}
}

func TestOnlyBundledAssetsAreFound(t *testing.T) {
	for _, path := range []string{"/assets/", "/assets/other.js", "/assets/../index.html", "/assets/main-A1.js.br"} {
		if w := get(built, path, "Accept-Encoding", "br"); w.Code != http.StatusNotFound {
			t.Errorf("%s: status %d, want 404", path, w.Code)
		}
	}
}

func TestAMissingBundleSaysHowToMakeIt(t *testing.T) {
	w := get(site{files: fstest.MapFS{}}, "/", "Accept-Encoding", "br")
	if w.Code != http.StatusServiceUnavailable || !strings.Contains(w.Body.String(), "scripts/run") {
		t.Errorf("got %d %q", w.Code, w.Body)
	}
}
