package web

import (
	"errors"
	"net/url"
	"slices"
	"strings"
)

// An ICEServer is a STUN or TURN server, in the form that a browser's RTCPeerConnection takes.
type ICEServer struct {
	URL        string `json:"urls"`
	Username   string `json:"username,omitempty"`
	Credential string `json:"credential,omitempty"`
}

// ParseICEServer reads stun:HOST[:PORT] or turn:USER:PASSWORD@HOST[:PORT][?transport=tcp], or the
// same with stuns or turns.
func ParseICEServer(s string) (ICEServer, error) {
	scheme, rest, _ := strings.Cut(s, ":")
	u, err := url.Parse("//" + strings.TrimPrefix(rest, "//"))
	if err != nil || u.Hostname() == "" || !slices.Contains([]string{"stun", "stuns", "turn", "turns"}, scheme) {
		return ICEServer{}, errors.New("expected stun:HOST:PORT or turn:USER:PASSWORD@HOST:PORT")
	}
	server := ICEServer{URL: scheme + ":" + u.Host, Username: u.User.Username()}
	server.Credential, _ = u.User.Password()
	if strings.HasPrefix(scheme, "turn") {
		if server.Username == "" || server.Credential == "" {
			return ICEServer{}, errors.New("browsers need a user and password for TURN: turn:USER:PASSWORD@HOST:PORT")
		}
		if u.RawQuery != "" {
			server.URL += "?" + u.RawQuery
		}
	}
	return server, nil
}
