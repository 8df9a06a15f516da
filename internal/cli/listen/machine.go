package listen

import (
	"net"
	"net/netip"
	"os"
	"slices"
	"strings"
)

// localAddresses returns this machine's IPv4 addresses, first the one that a phone is likeliest to reach.
func localAddresses() []netip.Addr {
	interfaces, _ := net.Interfaces() // without them there is still loopback
	return reachableAddresses(interfaces, (*net.Interface).Addrs)
}

func reachableAddresses(interfaces []net.Interface, addrsOf func(*net.Interface) ([]net.Addr, error)) (found []netip.Addr) {
	for _, in := range interfaces {
		// WSL 2 gives its loopback interface a private address, 10.255.255.254.
		if in.Flags&net.FlagRunning == 0 || in.Flags&net.FlagLoopback != 0 {
			continue
		}
		addrs, _ := addrsOf(&in)
		for _, a := range addrs {
			if p, err := netip.ParsePrefix(a.String()); err == nil && p.Addr().Is4() && p.Addr().IsGlobalUnicast() {
				found = append(found, p.Addr())
			}
		}
	}
	slices.SortStableFunc(found, func(a, b netip.Addr) int { return rank(a) - rank(b) })
	return found
}

// rank puts home networks before 172.16/12, which is mostly containers' bridges.
func rank(a netip.Addr) int {
	if i := slices.Index([]byte{192, 10, 172}, a.As4()[0]); i >= 0 && a.IsPrivate() {
		return i
	}
	return 3
}

// localNames returns this machine's host name, and its name in multicast DNS.
func localNames() []string {
	name, err := os.Hostname()
	if err != nil || name == "" || strings.ContainsFunc(name, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return nil // a certificate could not hold it
	}
	short, _, _ := strings.Cut(name, ".")
	return slices.Compact([]string{name, short + ".local"})
}
