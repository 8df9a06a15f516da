package web_test

import (
	"encoding/json"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers/legacy"
	"github.com/gorilla/websocket"

	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/internal/testutil/fixture"
	"github.com/handplay/handplay/web"
)

var (
	fenced = regexp.MustCompile("(?ms)^```(\\w+)\n(.*?)^```")
	prints = regexp.MustCompile(`(?m)(?:#|//) prints (.*)$`)
)

func TestTheExamplesInTheDocsWork(t *testing.T) {
	s := serve(t, web.Options{Recognizer: openRecognizer})
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "hand.jpg"), fixture.JPEG(t, "paper"), 0o600))
	interpreters := map[string][]string{
		"sh": {"sh", "-ec"},
		"js": {"node", "--experimental-websocket", "--input-type=module", "--eval"}, // Node 20 needs the first
	}
	for _, page := range []string{"protocol.md", "serve.md"} {
		text, err := os.ReadFile(filepath.Join(fixture.Root(t), "docs", page))
		must(t, err)
		examples := fenced.FindAllStringSubmatch(string(text), -1)
		expect(t, page+" has examples", len(examples) > 0, true)
		for _, example := range examples {
			language, code := example[1], strings.ReplaceAll(example[2], "127.0.0.1:8080", strings.TrimPrefix(s.url, "http://"))
			if language == "transcript" {
				s.connect(protocol.PlayPath).playTranscript(code)
				continue
			}
			command := interpreters[language]
			if command == nil {
				t.Fatalf("%s: there is no way to run an example in %s", page, language)
			}
			cmd := exec.CommandContext(t.Context(), command[0], append(command[1:], code)...)
			cmd.Dir, cmd.Env = dir, append(os.Environ(), "no_proxy=127.0.0.1")
			output, err := cmd.CombinedOutput()
			if err != nil {
				t.Errorf("%s: %v: %s", code, err, output)
			}
			for _, want := range prints.FindAllStringSubmatch(code, -1) {
				contains(t, string(output), want[1])
			}
		}
	}
}

// playTranscript sends each line that starts with >, and waits for a message that has all of each other.
func (c *client) playTranscript(transcript string) {
	for line := range strings.Lines(transcript) {
		if line[0] == '>' {
			c.write(websocket.TextMessage, []byte(line[1:]))
			continue
		}
		var want any
		must(c.t, json.Unmarshal([]byte(line[1:]), &want))
		c.until(line, func(m message) bool {
			var got any
			return json.Unmarshal(m.raw, &got) == nil && includes(got, want)
		})
	}
}

func includes(got, want any) bool {
	switch want := want.(type) {
	case map[string]any:
		got, _ := got.(map[string]any)
		for key := range want {
			if !includes(got[key], want[key]) {
				return false
			}
		}
		return true
	case []any:
		got, _ := got.([]any)
		for i := range want {
			if len(got) != len(want) || !includes(got[i], want[i]) {
				return false
			}
		}
		return true
	}
	return got == want
}

func TestTheRoutesAnswerAsTheOpenAPIFileSays(t *testing.T) {
	s := serve(t, web.Options{Recognizer: openRecognizer, DataDir: t.TempDir(), ICEServers: []web.ICEServer{{URL: "stun:example.org"}}})
	playOut(s.join(friend("rps", "throw", "rounds:1")), s.join(protocol.Join{Room: "den"}), 1)
	eventually(t, "there is a score", func() bool { return strings.Contains(s.get("/v1/scores"), "points") })

	api, err := openapi3.NewLoader().LoadFromData([]byte(s.get("/v1/openapi.yaml")))
	must(t, err)
	router, err := legacy.NewRouter(api) // which validates the file
	must(t, err)
	for _, c := range []struct {
		route, body string
		status      int
	}{
		{"POST /v1/recognize?game=rps", string(fixture.JPEG(t, "rock")), http.StatusOK},
		{"POST /v1/recognize", string(fixture.JPEG(t, "gone")), http.StatusOK},
		{"POST /v1/recognize", "no picture", http.StatusBadRequest},
		{"GET /v1/stream?game=chess", "", http.StatusBadRequest},
		{"GET /v1/play", "", http.StatusBadRequest},
		{"POST /v1/recognize?players=2", string(fixture.PairJPEG(t, "rock", "gone")), http.StatusOK},
		{"POST /v1/recognize?model=missing", "", http.StatusNotFound},
		{"GET /v1/networks/palm.onnx", "", http.StatusOK},
		{"GET /v1/networks/foot.onnx", "", http.StatusNotFound},
		{"GET /v1/games", "", http.StatusOK},
		{"GET /v1/config", "", http.StatusOK},
		{"GET /v1/scores?game=rps&level=people", "", http.StatusOK},
		{"GET /v1/scores?level=impossible", "", http.StatusBadRequest},
		{"GET /v1/standings", "", http.StatusOK},
		{"GET /v1/gestures/spock.png?variant=2", "", http.StatusOK},
		{"GET /v1/gestures/block.png", "", http.StatusOK},
		{"GET /v1/gestures/rock.png?variant=3", "", http.StatusNotFound},
		{"GET /v1/gestures/teapot.png", "", http.StatusNotFound},
		{"GET /v1/asyncapi.yaml", "", http.StatusOK},
		{"GET /healthz", "", http.StatusOK},
		{"GET /metrics", "", http.StatusOK},
	} {
		t.Run(c.route, func(t *testing.T) {
			method, path, _ := strings.Cut(c.route, " ")
			request, err := http.NewRequestWithContext(t.Context(), method, s.url+path, strings.NewReader(c.body))
			must(t, err)
			request.Close = true
			response, err := http.DefaultClient.Do(request)
			must(t, err)
			defer response.Body.Close()
			expect(t, "status", response.StatusCode, c.status)

			route, parameters, err := router.FindRoute(request)
			must(t, err)
			must(t, openapi3filter.ValidateResponse(t.Context(), &openapi3filter.ResponseValidationInput{
				RequestValidationInput: &openapi3filter.RequestValidationInput{Request: request, PathParams: parameters, Route: route},
				Status:                 response.StatusCode, Header: response.Header, Body: io.NopCloser(response.Body),
			}))
		})
	}
}
