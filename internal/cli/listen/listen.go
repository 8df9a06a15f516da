// Package listen opens the server's port: over HTTP, with a given certificate, or with one of its own
// for this machine's addresses on the local network.
package listen

import (
	"cmp"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"path/filepath"
	"slices"
	"syscall"
)

// An Address says where and how to listen.
type Address struct {
	Addr              string // host:port; port 0 takes a free one
	CertFile, KeyFile string // PEM files, for HTTPS
	SelfSignedDir     string // without CertFile: serve HTTPS with a certificate made and kept in this folder
}

// A Listener is an open port and the ways to reach it.
type Listener struct {
	net.Listener
	URLs  []string // first the one to give to others
	Names []string // that the server should answer to
}

// Open opens a's port.
func Open(a Address) (*Listener, error) {
	tcp, err := net.Listen("tcp", a.Addr)
	if errors.Is(err, syscall.EADDRINUSE) {
		return nil, fmt.Errorf("%s is in use by another program (choose another port with --addr)", a.Addr)
	} else if err != nil {
		return nil, fmt.Errorf("%w (choose another address with --addr)", err)
	}
	l := &Listener{Listener: tcp, Names: localNames()}
	host, _, _ := net.SplitHostPort(a.Addr) // net.Listen has checked it
	_, port, _ := net.SplitHostPort(tcp.Addr().String())
	hosts := []string{host}
	if ip, err := netip.ParseAddr(cmp.Or(host, "::")); err != nil {
		l.Names = append(l.Names, host)
	} else if ip.IsUnspecified() {
		hosts = nil
		for _, addr := range localAddresses() {
			hosts = append(hosts, addr.String())
		}
		hosts = append(hosts, "127.0.0.1")
	}

	scheme := "http"
	if a.CertFile != "" || a.SelfSignedDir != "" {
		cert, err := a.certificate(slices.Concat(hosts, l.Names, []string{"localhost"}))
		if err != nil {
			tcp.Close()
			return nil, err
		}
		scheme = "https"
		l.Listener = tls.NewListener(tcp, &tls.Config{Certificates: []tls.Certificate{cert}})
		l.Names = append(l.Names, cert.Leaf.DNSNames...)
	}
	for _, host := range hosts {
		l.URLs = append(l.URLs, (&url.URL{Scheme: scheme, Host: net.JoinHostPort(host, port)}).String())
	}
	return l, nil
}

func (a Address) certificate(hosts []string) (tls.Certificate, error) {
	if a.CertFile == "" {
		return Certificate(filepath.Join(a.SelfSignedDir, "lan.pem"), hosts)
	}
	cert, err := tls.LoadX509KeyPair(a.CertFile, a.KeyFile)
	if err != nil {
		return cert, fmt.Errorf("certificate %s with key %s: %w (they must be a matching pair of PEM files)", a.CertFile, a.KeyFile, err)
	}
	return cert, nil
}
