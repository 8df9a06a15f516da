package remote

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/handplay/handplay/internal/protocol"
)

func TestALinkGivesItsServerAndRoom(t *testing.T) {
	for link, want := range map[string][2]string{
		"http://127.0.0.1:8080/r/den":              {"http://127.0.0.1:8080", "den"},
		"localhost:8080/r/den/":                    {"http://localhost:8080", "den"},
		"https://example.org/fun/r/caf%C3%A9?a=#b": {"https://example.org/fun", "café"},
	} {
		server, room, err := ParseLink(link)
		if err != nil || [2]string{server.URL, room} != want {
			t.Errorf("%q: got %q, %q, %v", link, server.URL, room, err)
		}
	}
	for _, link := range []string{"", "den", "http://host/", "http://host/r/", "ftp://host/r/den", "http://host/r/a/b"} {
		if _, _, err := ParseLink(link); err == nil {
			t.Errorf("%q was accepted", link)
		}
	}
}

func FuzzParseLink(f *testing.F) {
	f.Add("https://example.org:1/a/r/b?c")
	f.Fuzz(func(t *testing.T, link string) {
		if server, room, err := ParseLink(link); err == nil && (room == "" || !strings.HasPrefix(server.URL, "http")) {
			t.Errorf("got %q, %q", server.URL, room)
		}
	})
}

func TestAServerThatWillNotDoIsExplained(t *testing.T) {
	other := httptest.NewServer(http.NotFoundHandler())
	defer other.Close()
	selfSigned := httptest.NewTLSServer(http.NotFoundHandler())
	defer selfSigned.Close()
	for server, want := range map[Server]string{
		{URL: other.URL}:                      "check the link",
		{URL: selfSigned.URL}:                 "--insecure",
		{URL: selfSigned.URL, Insecure: true}: "404",
	} {
		if _, err := Dial(t.Context(), server, protocol.PlayPath); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", server, err, want)
		}
	}
}
