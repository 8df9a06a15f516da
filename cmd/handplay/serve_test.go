package main

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/handplay/handplay/internal/testutil/fixture"
)

type greeter chan string

func (g greeter) Write(p []byte) (int, error) {
	g <- string(p)
	return len(p), nil
}

// whileServing runs serve on a free port, and visits it with its greeting and the link to that port.
func whileServing(t *testing.T, args []string, visit func(greeting, link string)) {
	t.Helper()
	ctx, stop := context.WithCancel(t.Context())
	stdout, status := make(greeter, 1), make(chan int, 1)
	go func() {
		status <- run(ctx, append([]string{"serve", "--addr", "127.0.0.1:0"}, args...), nil, stdout, t.Output())
		close(stdout)
	}()
	defer func() {
		if stop(); <-status != exitDone {
			t.Error("serve did not end cleanly")
		}
	}()
	if greeting, started := <-stdout; started {
		visit(greeting, regexp.MustCompile(`https?://127\.0\.0\.1:\d+`).FindString(greeting))
	}
}

func serverConfig(t *testing.T, link string, trusted []byte) string {
	t.Helper()
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(trusted)
	client := http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}, DisableKeepAlives: true}}
	response, err := client.Get(link + "/v1/config")
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return string(body)
}

func TestServeTakesFlagsFromTheEnvironmentUnlessTheyAreGiven(t *testing.T) {
	t.Setenv("HANDPLAY_HOME", t.TempDir())
	t.Setenv("HANDPLAY_ADDR", "not an address")
	t.Setenv("HANDPLAY_STRANGERS", "true")
	t.Setenv("HANDPLAY_PUBLIC_URL", "https://play.example.org/")
	t.Setenv("HANDPLAY_ICE_SERVER", "stun:a.example.org, stun:b.example.org")
	t.Setenv("HANDPLAY_TOKEN", "sesame")
	whileServing(t, nil, func(greeting, link string) {
		config := serverConfig(t, link, nil)
		for _, want := range []string{`"strangers":true`, `"public_url":"https://play.example.org"`, `"stun:b.example.org"`} {
			if !strings.Contains(config, want) {
				t.Errorf("no %s in %s", want, config)
			}
		}
		if strings.Contains(greeting, "sesame") {
			t.Errorf("the user's own token was printed: %s", greeting)
		}
	})
}

func TestServeKeepsItsLANCertificateAndTakesAUsersOwn(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("HANDPLAY_HOME", dir)
	path := filepath.Join(dir, "lan.pem")
	var first []byte
	whileServing(t, []string{"--lan"}, func(greeting, _ string) {
		if !strings.HasPrefix(greeting, "Play at https://") || !strings.Contains(greeting, "█") || !strings.Contains(greeting, "Token: ") {
			t.Errorf("no link, QR code and token in %s", greeting)
		}
		first, _ = os.ReadFile(path)
	})
	for _, args := range [][]string{{"--lan"}, {"--tls-cert", path, "--tls-key", path}} {
		whileServing(t, args, func(_, link string) {
			if config := serverConfig(t, link, first); !strings.Contains(config, `"protocol":1`) {
				t.Errorf("%v: got %s", args, config)
			}
		})
	}
}

func TestServeNamesWhatIsWrong(t *testing.T) {
	t.Setenv("HANDPLAY_HOME", t.TempDir())
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	for _, c := range []struct {
		args, want string
		status     int
	}{
		{"--addr 8080", "HOST:PORT", exitUsage},
		{"--tls-cert a.pem", "--tls-key", exitUsage},
		{"--public-url play.example.org", "https://", exitUsage},
		{"--trusted-proxy nginx", "10.0.0.0/8", exitUsage},
		{"--ice-server turn:me@example.org", "USER:PASSWORD", exitUsage},
		{"--addr 127.0.0.1:0 --ice-server turn:example.org", "--turn-secret", exitFailed},
		{"--log-format xml", "text or json", exitUsage},
		{"--addr 127.0.0.1:0 --tls-cert a.pem --tls-key b.pem", "a.pem", exitFailed},
		{"--addr " + taken.Addr().String(), "in use", exitFailed},
	} {
		if _, stderr := invoke(t, c.status, strings.Fields("serve "+c.args)...); !strings.Contains(stderr, c.want) {
			t.Errorf("%s: no %q in %s", c.args, c.want, stderr)
		}
	}
}

func TestEveryFlagOfServeIsInTheDocs(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(fixture.Root(t), "docs", "serve.md"))
	if err != nil {
		t.Fatal(err)
	}
	newServe().Flags().VisitAll(func(flag *pflag.Flag) {
		if !strings.Contains(string(page), "`--"+flag.Name+"`") {
			t.Errorf("--%s is not in docs/serve.md", flag.Name)
		}
	})
}

func TestThePortComesFromTheEnvironmentWithoutOpeningTheServerToOthers(t *testing.T) {
	t.Setenv("PORT", "9000")
	for _, c := range []struct {
		lan        bool
		host, want string
	}{{false, "", "127.0.0.1:9000"}, {true, "", ":9000"}, {false, "0.0.0.0", "0.0.0.0:9000"}} {
		t.Setenv("HANDPLAY_HOST", c.host)
		if got, err := defaultAddr(c.lan); err != nil || got != c.want {
			t.Errorf("got %q and %v, want %q", got, err, c.want)
		}
	}
	t.Setenv("PORT", "http")
	expect(t, exitUsage, "PORT", "serve")
}
