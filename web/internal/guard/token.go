package guard

import (
	"crypto/subtle"
	"net/http"
	"slices"
	"strings"

	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/web/internal/httpjson"
)

// Token lets through to next only the requests that bear one of the tokens. An empty one admits nobody.
func Token(next http.Handler, tokens ...string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		scheme, given, _ := strings.Cut(r.Header.Get("Authorization"), " ")
		matches := func(token string) bool { return subtle.ConstantTimeCompare([]byte(given), []byte(token)) == 1 }
		if given == "" || !strings.EqualFold(scheme, "Bearer") || !slices.ContainsFunc(tokens, matches) {
			w.Header().Set("WWW-Authenticate", "Bearer")
			httpjson.Error(w, protocol.Errorf(protocol.Unauthorized, "this needs the token that the server printed when it started (Authorization: Bearer TOKEN)"))
			return
		}
		next.ServeHTTP(w, r)
	})
}
