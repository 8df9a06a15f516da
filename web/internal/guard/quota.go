package guard

import (
	"net/netip"
	"sync"

	"github.com/handplay/handplay/internal/protocol"
)

// A Quota counts open sockets or requests, in all and by address.
type Quota struct {
	What       string // is counted, in the plural
	Total      int
	PerAddress int // this machine's own programs are exempt

	mu        sync.Mutex
	open      int
	byAddress map[netip.Addr]int
}

// AddressGroup returns one address for all that one visitor can use: in IPv6, a whole /64.
func AddressGroup(addr netip.Addr) netip.Addr {
	if addr.Is6() {
		return netip.PrefixFrom(addr, 64).Masked().Addr()
	}
	return addr
}

// Take counts one more from addr, until release is called.
func (q *Quota) Take(addr netip.Addr) (release func(), err error) {
	exempt := addr.IsLoopback()
	addr = AddressGroup(addr)
	q.mu.Lock()
	defer q.mu.Unlock()
	switch {
	case q.open >= q.Total:
		return nil, protocol.Errorf(protocol.ServerFull, "the server is full, at %d %s; try again soon", q.Total, q.What)
	case q.byAddress[addr] >= q.PerAddress && !exempt:
		return nil, protocol.Errorf(protocol.ServerFull, "one address may have %d %s at once", q.PerAddress, q.What)
	}
	if q.byAddress == nil {
		q.byAddress = map[netip.Addr]int{}
	}
	q.open++
	q.byAddress[addr]++
	return func() {
		q.mu.Lock()
		defer q.mu.Unlock()
		q.open--
		if q.byAddress[addr]--; q.byAddress[addr] == 0 {
			delete(q.byAddress, addr)
		}
	}, nil
}

// Open returns how many are counted.
func (q *Quota) Open() int {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.open
}
