// Package guard decides which requests the server accepts: by Host and Origin, by token, and by how
// many sockets are open.
package guard

import (
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/handplay/handplay/internal/protocol"
)

// A Site is the names under which the server may be reached.
type Site struct {
	Public  *url.URL       // the address that players use, if it is not the server's own
	Names   []string       // further host names; "*.example.org" stands for one more label
	Proxies []netip.Prefix // whose X-Forwarded headers are believed
	Allowed []string       // the origins of other sites that may use some routes
}

// Check refuses a request that a page of another site made, either openly (by its Origin) or by
// pointing a name of its own at this machine (by its Host).
func (s Site) Check(r *http.Request) error {
	if name := (&url.URL{Host: r.Host}).Hostname(); !s.knows(name) {
		return protocol.Errorf(protocol.Forbidden, "this server does not answer to the name %.100q (start it with --public-url to add one)", name)
	}
	origin := r.Header.Get("Origin")
	if origin == "" {
		return nil // not a browser, or a plain navigation
	}
	u, err := url.Parse(origin)
	if err == nil && u.Host != "" && (strings.EqualFold(u.Host, s.host(r)) || s.Public != nil && sameOrigin(u, s.Public)) {
		return nil
	}
	return protocol.Errorf(protocol.Forbidden, "a page from %.100q may not use this server (--allow-origin opens recognition to a site; behind a proxy, use --public-url)", origin)
}

// IsLocal reports whether a program on this machine sent r on its own account. Behind a proxy that
// cannot be told: one on this machine may forward the public's requests with no header to show it.
func (s Site) IsLocal(r *http.Request) bool {
	forwarded := slices.ContainsFunc([]string{"Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-Ip"},
		func(header string) bool { return r.Header.Get(header) != "" })
	return peer(r).IsLoopback() && !forwarded && s.Public == nil && len(s.Proxies) == 0 && s.Check(r) == nil
}

func (s Site) knows(name string) bool {
	name = strings.TrimSuffix(strings.ToLower(name), ".")
	if _, err := netip.ParseAddr(name); err == nil || name == "localhost" || strings.HasSuffix(name, ".localhost") {
		return true // nobody else can make these mean this machine
	}
	if s.Public != nil && strings.EqualFold(name, s.Public.Hostname()) {
		return true
	}
	_, parent, _ := strings.Cut(name, ".")
	return slices.ContainsFunc(s.Names, func(known string) bool {
		return strings.EqualFold(known, name) || strings.EqualFold(known, "*."+parent)
	})
}

// Allows reports whether a page of one of the allowed sites made r.
func (s Site) Allows(r *http.Request) bool {
	from, err := url.Parse(r.Header.Get("Origin"))
	return err == nil && s.knows((&url.URL{Host: r.Host}).Hostname()) && slices.ContainsFunc(s.Allowed, func(origin string) bool {
		allowed, err := url.Parse(origin)
		return err == nil && sameOrigin(from, allowed)
	})
}

func sameOrigin(a, b *url.URL) bool {
	return a.Scheme == b.Scheme && strings.EqualFold(a.Hostname(), b.Hostname()) && port(a) == port(b)
}

func port(u *url.URL) string {
	switch {
	case u.Port() != "":
		return u.Port()
	case u.Scheme == "https":
		return "443"
	}
	return "80"
}

// host returns the host that r's sender asked for.
func (s Site) host(r *http.Request) string {
	first, _, _ := strings.Cut(r.Header.Get("X-Forwarded-Host"), ",")
	if first == "" || !s.trusts(peer(r)) {
		return r.Host
	}
	return strings.TrimSpace(first)
}

// Client returns the address of whoever sent r: the nearest hop that is not a trusted proxy.
func (s Site) Client(r *http.Request) netip.Addr {
	client := peer(r)
	for _, hop := range slices.Backward(strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")) {
		addr, err := netip.ParseAddr(strings.TrimSpace(hop))
		if err != nil || !s.trusts(client) {
			break
		}
		client = addr.Unmap()
	}
	return client
}

func (s Site) trusts(addr netip.Addr) bool {
	return slices.ContainsFunc(s.Proxies, func(p netip.Prefix) bool { return p.Contains(addr) })
}

func peer(r *http.Request) netip.Addr {
	host, _, _ := net.SplitHostPort(r.RemoteAddr)
	addr, _ := netip.ParseAddr(host) // the zero Addr is in no prefix
	return addr.Unmap().WithZone("")
}
