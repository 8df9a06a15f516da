package listen

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/google/renameio/v2"
)

const (
	lifetime = 825 * 24 * time.Hour // the longest that Apple's systems accept
	renewal  = 30 * 24 * time.Hour
)

// Certificate returns the self-signed certificate kept at path. Each new one costs every player a
// browser warning, so it makes one only if that is missing, near its end, or lacks one of hosts.
func Certificate(path string, hosts []string) (tls.Certificate, error) {
	kept, err := tls.LoadX509KeyPair(path, path)
	if err == nil {
		lacks := func(host string) bool { return kept.Leaf.VerifyHostname(host) != nil }
		if time.Until(kept.Leaf.NotAfter) > renewal && !slices.ContainsFunc(hosts, lacks) {
			return kept, nil
		}
		// A laptop comes back to the networks that it has left.
		hosts = slices.Concat(hosts, kept.Leaf.DNSNames)
		for _, ip := range kept.Leaf.IPAddresses {
			hosts = append(hosts, ip.String())
		}
	}
	data, err := sign(hosts)
	if err == nil {
		err = errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), renameio.WriteFile(path, data, 0o600))
	}
	if err != nil {
		return tls.Certificate{}, fmt.Errorf("making a certificate: %w", err)
	}
	return tls.X509KeyPair(data, data)
}

// sign returns a new certificate and its key as PEM.
func sign(hosts []string) ([]byte, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	}
	start := time.Now().Add(-24 * time.Hour) // phones' clocks run behind
	template := &x509.Certificate{
		Subject:               pkix.Name{CommonName: "handplay"},
		NotBefore:             start,
		NotAfter:              start.Add(lifetime),
		KeyUsage:              x509.KeyUsageDigitalSignature,
		ExtKeyUsage:           []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
		BasicConstraintsValid: true,
	}
	for _, host := range slices.Compact(slices.Sorted(slices.Values(hosts))) {
		if ip := net.ParseIP(host); ip != nil {
			template.IPAddresses = append(template.IPAddresses, ip)
		} else {
			template.DNSNames = append(template.DNSNames, host)
		}
	}
	cert, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		return nil, err
	}
	secret, err := x509.MarshalPKCS8PrivateKey(key)
	if err != nil {
		return nil, err
	}
	return slices.Concat(
		pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: cert}),
		pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: secret}),
	), nil
}
