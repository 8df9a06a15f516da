package web

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha1"
	"encoding/base64"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/handplay/handplay/internal/protocol"
)

// turnCredentialLife outlasts a match. Each new video link gets a new credential.
const turnCredentialLife = time.Hour

// An ICEServer is a STUN or TURN server, in the form that a browser's RTCPeerConnection takes.
type ICEServer = protocol.ICEServer

// ParseICEServer reads stun:HOST[:PORT] or turn:[USER:PASSWORD@]HOST[:PORT][?transport=tcp], or the
// same with stuns or turns. A TURN server with no password needs Options.TURNSecret.
func ParseICEServer(s string) (ICEServer, error) {
	scheme, rest, _ := strings.Cut(s, ":")
	u, err := url.Parse("//" + strings.TrimPrefix(rest, "//"))
	if err != nil || u.Hostname() == "" || !slices.Contains([]string{"stun", "stuns", "turn", "turns"}, scheme) {
		return ICEServer{}, errors.New("expected stun:HOST:PORT or turn:HOST:PORT")
	}
	server := ICEServer{URL: scheme + ":" + u.Host, Username: u.User.Username()}
	server.Credential, _ = u.User.Password()
	if (server.Username == "") != (server.Credential == "") {
		return ICEServer{}, errors.New("give both a user and a password, or neither: turn:USER:PASSWORD@HOST:PORT")
	}
	if isTURN(server) && u.RawQuery != "" {
		server.URL += "?" + u.RawQuery
	}
	return server, nil
}

func isTURN(server ICEServer) bool { return strings.HasPrefix(server.URL, "turn") }

// checkICEServers refuses a TURN server that players could not log in to.
func checkICEServers(o Options) error {
	for _, server := range o.ICEServers {
		switch {
		case isTURN(server) && server.Credential != "":
			o.Log.Warn("players can keep a fixed TURN password: leave it out, and give --turn-secret for short-lived ones", "server", server.URL)
		case isTURN(server) && o.TURNSecret == "":
			return fmt.Errorf("%s needs --turn-secret, the TURN server's static-auth-secret", server.URL)
		}
	}
	return nil
}

// publicICEServers returns those that anyone may know of, which need no credential.
func (s *Server) publicICEServers() []ICEServer {
	return slices.DeleteFunc(append([]ICEServer{}, s.options.ICEServers...), isTURN)
}

// playersICEServers returns them all. Credentials are made as in the TURN REST API, which coturn
// calls use-auth-secret: the user's name is an expiry time, and the password is its HMAC.
func (s *Server) playersICEServers() []ICEServer {
	servers := slices.Clone(s.options.ICEServers)
	for i, server := range servers {
		if isTURN(server) && server.Credential == "" {
			user := fmt.Sprintf("%d:%s", time.Now().Add(turnCredentialLife).Unix(), rand.Text()[:8])
			mac := hmac.New(sha1.New, []byte(s.options.TURNSecret))
			mac.Write([]byte(user))
			servers[i].Username, servers[i].Credential = user, base64.StdEncoding.EncodeToString(mac.Sum(nil))
		}
	}
	return servers
}
