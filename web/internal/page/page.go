// Package page serves the browser arcade from its bundle.
package page

import (
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"path"
	"strconv"
	"strings"
	"time"
)

const (
	index = "index.html"

	// policy lets the page load from, and talk to, this server alone. Blobs and data are the
	// pictures that never leave the browser: relayed video and a player's own token. The
	// networks run as WebAssembly.
	policy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' blob: data:; object-src 'none'; base-uri 'none'; " +
		"form-action 'none'; frame-ancestors 'none'"
)

// contentTypes does not depend on the host's MIME tables, which often lack fonts.
var contentTypes = map[string]string{
	".css":   "text/css; charset=utf-8",
	".html":  "text/html; charset=utf-8",
	".js":    "text/javascript; charset=utf-8",
	".svg":   "image/svg+xml",
	".tgz":   "application/gzip",
	".ts":    "text/plain; charset=utf-8",
	".wasm":  "application/wasm",
	".txt":   "text/plain; charset=utf-8",
	".webp":  "image/webp",
	".woff2": "font/woff2",
}

// encodings are the copies of a file that the bundle holds, the smallest first.
var encodings = []struct{ name, suffix string }{{"br", ".br"}, {"gzip", ".gz"}, {"", ""}}

// Handler serves the bundle's files under /assets/ and /sdk/, and the page at every other path that is routed
// to it. The page reads its own address to choose a screen.
func Handler(bundle fs.FS) http.Handler { return site{files: bundle} }

// NotFound serves the page with status 404, for an address at which the page will say what is wrong.
func NotFound(bundle fs.FS) http.Handler { return site{files: bundle, notFound: true} }

type site struct {
	files    fs.FS
	notFound bool
}

func (s site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name := index
	if strings.HasPrefix(r.URL.Path, "/assets/") || strings.HasPrefix(r.URL.Path, "/sdk/") {
		name = strings.TrimPrefix(r.URL.Path, "/")
	}
	contentType, known := contentTypes[path.Ext(name)]
	file, encoding, err := s.open(name, r.Header.Get("Accept-Encoding"))
	switch {
	case err != nil && name == index:
		http.Error(w, "This program was built without its page: build it with scripts/run.", http.StatusServiceUnavailable)
		return
	case err != nil || !known:
		http.NotFound(w, r)
		return
	}

	h := w.Header()
	h.Set("Content-Type", contentType)
	h.Set("Content-Security-Policy", policy)
	h.Set("X-Content-Type-Options", "nosniff")
	h.Set("Referrer-Policy", "same-origin") // a room's address is its only key
	h.Add("Vary", "Accept-Encoding")
	if encoding != "" {
		h.Set("Content-Encoding", encoding)
	}
	if s.notFound {
		w.WriteHeader(http.StatusNotFound)
		_, _ = io.Copy(w, file) // fails only when the client has gone
		return
	}
	// A name of the form main-HASH.js changes with its content.
	if strings.Contains(path.Base(name), "-") {
		h.Set("Cache-Control", "public, max-age=31536000, immutable")
	} else {
		h.Set("Cache-Control", "no-cache")
		hash := sha256.New()
		_, _ = io.Copy(hash, file) // it is in memory
		h.Set("ETag", fmt.Sprintf(`"%.16x"`, hash.Sum(nil)))
	}
	http.ServeContent(w, r, "", time.Time{}, file)
}

// open returns the smallest copy of a file that the visitor accepts, and its encoding. Of
// WebAssembly the bundle has no plain copy, which would be 40 MB, and every browser accepts gzip.
func (s site) open(name, accepted string) (file io.ReadSeeker, encoding string, err error) {
	for _, e := range encodings {
		if e.name != "" && !accepts(accepted, e.name) {
			continue
		}
		// The files are in memory, and need no closing.
		if f, err := s.files.Open(name + e.suffix); err == nil {
			if file, ok := f.(io.ReadSeeker); ok {
				return file, e.name, nil
			}
		}
	}
	return nil, "", fs.ErrNotExist
}

// accepts reports whether an Accept-Encoding header names an encoding without giving it weight 0.
func accepts(header, encoding string) bool {
	for item := range strings.SplitSeq(header, ",") {
		name, weight, _ := strings.Cut(item, ";")
		if strings.EqualFold(strings.TrimSpace(name), encoding) {
			q, err := strconv.ParseFloat(strings.TrimPrefix(strings.TrimSpace(weight), "q="), 64)
			return err != nil || q > 0
		}
	}
	return false
}
