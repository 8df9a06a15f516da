package guard_test

import (
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"testing"

	"github.com/handplay/handplay/web/internal/guard"
)

var site = guard.Site{
	Public:  &url.URL{Scheme: "https", Host: "play.example.org:443"},
	Names:   []string{"attic.local", "*.school.example"},
	Proxies: []netip.Prefix{netip.MustParsePrefix("10.0.0.0/8")},
}

func request(from, host string, headers ...string) *http.Request {
	r := httptest.NewRequest(http.MethodGet, "/", nil)
	r.RemoteAddr, r.Host = from+":4000", host
	for i := 0; i < len(headers); i += 2 {
		r.Header.Add(headers[i], headers[i+1])
	}
	return r
}

func TestOnlyTheSitesOwnPagesAreAccepted(t *testing.T) {
	const visitor, proxy = "192.0.2.1", "10.0.0.1"
	for name, c := range map[string]struct {
		request *http.Request
		heard   bool
	}{
		"a program":                     {request(visitor, "127.0.0.1:8080"), true},
		"IPv6":                          {request(visitor, "[::1]:8080", "Origin", "http://[::1]:8080"), true},
		"its own page":                  {request(visitor, "Attic.local:8080", "Origin", "https://attic.local:8080"), true},
		"a name in its certificate":     {request(visitor, "a.school.example"), true},
		"a proxy that rewrites Host":    {request(proxy, "127.0.0.1:8080", "Origin", "https://play.example.org"), true},
		"a proxy that passes Host on":   {request(proxy, "localhost:8080", "Origin", "https://10.1.1.1", "X-Forwarded-Host", "10.1.1.1"), true},
		"a name pointed at it":          {request(visitor, "other.example:8080", "Origin", "http://other.example:8080"), false},
		"another site":                  {request(visitor, "localhost:8080", "Origin", "https://other.example"), false},
		"another port":                  {request(visitor, "localhost:8080", "Origin", "http://localhost:3000"), false},
		"a sandboxed page":              {request(visitor, "localhost:8080", "Origin", "null"), false},
		"the public name, unencrypted":  {request(proxy, "127.0.0.1:8080", "Origin", "http://play.example.org"), false},
		"a visitor who claims to proxy": {request(visitor, "localhost", "Origin", "https://other.example", "X-Forwarded-Host", "other.example"), false},
	} {
		if err := site.Check(c.request); (err == nil) != c.heard {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestOnlyATrustedProxyNamesTheClient(t *testing.T) {
	for want, r := range map[string]*http.Request{
		"192.0.2.1": request("192.0.2.1", "localhost", "X-Forwarded-For", "198.51.100.1"),
		"192.0.2.2": request("10.0.0.1", "localhost", "X-Forwarded-For", "198.51.100.1, 192.0.2.2", "X-Forwarded-For", "10.0.0.2"),
		"10.0.0.1":  request("10.0.0.1", "localhost", "X-Forwarded-For", "unknown"),
	} {
		if got := site.Client(r).String(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAnEmptyTokenAdmitsNobody(t *testing.T) {
	w := httptest.NewRecorder()
	guard.Token(http.NotFoundHandler(), "").ServeHTTP(w, request("127.0.0.1", "localhost", "Authorization", "Bearer "))
	if w.Code != http.StatusUnauthorized {
		t.Errorf("got status %d", w.Code)
	}
}

func TestOneAddressCannotTakeTheWholeQuota(t *testing.T) {
	q := guard.Quota{Total: 4, PerAddress: 1}
	var release func()
	for _, c := range []struct {
		addr     string
		admitted bool
	}{
		{"2001:db8::1", true},
		{"2001:db8::2", false},
		{"127.0.0.1", true},
		{"127.0.0.1", true},
		{"192.0.2.1", true},
		{"192.0.2.2", false},
	} {
		r, err := q.Take(netip.MustParseAddr(c.addr))
		if (err == nil) != c.admitted {
			t.Fatalf("%s: got %v", c.addr, err)
		}
		if err == nil {
			release = r
		}
	}
	release()
	if _, err := q.Take(netip.MustParseAddr("192.0.2.1")); err != nil {
		t.Errorf("after a release: %v", err)
	}
}
