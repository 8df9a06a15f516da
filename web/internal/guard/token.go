package guard

import (
	"crypto/subtle"
	"net/http"
	"strings"

	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/web/internal/reply"
)

// Token lets through to next only the requests that bear token. An empty token admits nobody.
func Token(token string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		scheme, given, _ := strings.Cut(r.Header.Get("Authorization"), " ")
		if token == "" || !strings.EqualFold(scheme, "Bearer") || subtle.ConstantTimeCompare([]byte(given), []byte(token)) != 1 {
			w.Header().Set("WWW-Authenticate", "Bearer")
			reply.Error(w, protocol.Errorf(protocol.Unauthorized, "this needs the token that the server printed when it started (Authorization: Bearer TOKEN)"))
			return
		}
		next.ServeHTTP(w, r)
	})
}
