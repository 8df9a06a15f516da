package listen_test

import (
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/handplay/handplay/internal/cli/listen"
)

func TestACertificateIsKeptForAsLongAsItServes(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "lan.pem")
	synctest.Test(t, func(t *testing.T) {
		last := ""
		expect := func(when string, renewed bool, host string) {
			t.Helper()
			cert, err := listen.Certificate(path, []string{"localhost", host})
			if err != nil || cert.Leaf.VerifyHostname(host) != nil {
				t.Fatalf("%s: no certificate for %s: %v", when, host, err)
			}
			serial := cert.Leaf.SerialNumber.String()
			if (serial != last) != renewed {
				t.Errorf("%s: renewed is %t", when, !renewed)
			}
			last = serial
		}
		expect("at first", true, "192.168.1.2")
		expect("on a restart", false, "192.168.1.2")
		expect("on another network", true, "10.0.0.7")
		expect("back home", false, "192.168.1.2")
		time.Sleep(800 * 24 * time.Hour)
		expect("near its end", true, "192.168.1.2")
	})
	if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the key is not private: %v, %v", info, err)
	}
}
