package web

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/handplay/handplay/internal/protocol"
)

// CheckOrigin says what is wrong with an entry of Options.AllowedOrigins, if anything.
func CheckOrigin(origin string) error {
	u, err := url.Parse(origin)
	if err != nil || u.Scheme == "" || u.Hostname() == "" || u.User != nil || strings.Trim(u.Path, "/") != "" || strings.ContainsAny(origin, "*?#") {
		return fmt.Errorf("%q is not an origin: expected a site's URL with no path, such as https://example.org", origin)
	}
	return nil
}

// isShared reports whether an allowed site's pages may use a path. The games, the studio and the records are never shared.
func isShared(path string) bool {
	return slices.Contains([]string{"/v1/recognize", protocol.StreamPath, "/v1/config", "/v1/games"}, path) ||
		strings.HasPrefix(path, sdkPrefix) || strings.HasPrefix(path, networksPrefix)
}

// serveOtherSite adds the CORS headers, and answers a preflight.
func (s *Server) serveOtherSite(w http.ResponseWriter, r *http.Request) {
	h := w.Header()
	h.Set("Access-Control-Allow-Origin", r.Header.Get("Origin"))
	if r.Method != http.MethodOptions {
		s.mux.ServeHTTP(w, r)
		return
	}
	h.Set("Access-Control-Allow-Methods", "GET, POST")
	h.Set("Access-Control-Allow-Headers", "Content-Type")
	h.Set("Access-Control-Allow-Private-Network", "true")
	h.Set("Access-Control-Max-Age", "600")
	w.WriteHeader(http.StatusNoContent)
}
