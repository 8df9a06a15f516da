package web_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/internal/testutil/fixture"
	"github.com/handplay/handplay/models"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/vision/observation"
	"github.com/handplay/handplay/vision/posture"
	"github.com/handplay/handplay/web"
)

// observe returns what a browser would send for each frame of a clip of the labels.
func observe(t testing.TB, labels ...string) (observations [][]byte) {
	recognizer, err := openRecognizer()
	must(t, err)
	defer recognizer.Close()
	stream := recognizer.NewStream(vision.Query{Senses: vision.Hand})
	fixture.Each(t, fixture.Source(t, fixture.Steps(labels...)...), func(f *frame.Frame) {
		o, err := stream.Observe(f)
		must(t, err)
		data, _ := o.AppendBinary(nil)
		observations = append(observations, data)
	})
	return observations
}

const frameGap = time.Second / fixture.FPS

func TestAMatchGoesOnWhenAPageChangesBetweenObservationsAndFrames(t *testing.T) {
	rock, scissors, paper := observe(t, "rock"), observe(t, "scissors"), slices.Repeat([][]byte{fixture.JPEG(t, "paper")}, fixture.FPS)
	synctest.Test(t, func(t *testing.T) {
		c, began := simulate(t, web.Options{Recognizer: openRecognizer}).join(protocol.Join{Settings: protocol.Settings{Game: "rps", Pace: "throw", Format: "rounds:3"}}), time.Now()
		c.ready()
		c.turn(1)
		for i, bodies := range [][][]byte{rock, paper, scissors} {
			for _, body := range bodies {
				time.Sleep(frameGap)
				c.frame([]protocol.Kind{protocol.Observed, protocol.Camera}[i%2], protocol.ToMillis(time.Since(began)), body)
			}
		}
		c.ending()
		var moves []string
		for _, m := range c.heard {
			if m.game.Last != nil {
				moves = append(moves, m.game.Last.You)
			}
		}
		expect(t, "moves", strings.Join(slices.Compact(moves), " "), "rock paper scissors")
	})
}

func TestAHostCanInsistOnEitherPlace(t *testing.T) {
	observed := observe(t, "rock")[0]
	c := serve(t, web.Options{Recognizer: openRecognizer, Recognize: "server"}).connect(protocol.PlayPath)
	c.frame(protocol.Observed, 1, observed)
	expect(t, "an observation", c.refusal(), protocol.FramesNeeded)
	c = serve(t, web.Options{Recognizer: openRecognizer, Recognize: "browser"}).connect(protocol.PlayPath)
	c.frame(protocol.Camera, 1, fixture.JPEG(t, "rock"))
	expect(t, "a frame", c.refusal(), protocol.FramesRefused)
}

func TestForgedObservationsGetAReadingOrARefusalAndNothingWorse(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, chance := simulate(t, web.Options{Recognizer: openRecognizer}), rand.New(rand.NewPCG(1, 1))
		number := func() float32 { return []float32{0, 0, 1, -4000, 4000, 640 * chance.Float32()}[chance.IntN(6)] }
		for _, query := range []string{"", "?game=007&players=2", "?game=staring", "?game=slapjack"} {
			c := s.connect(protocol.StreamPath + query)
			for i := range 100 {
				o := observation.Observation{Width: 1 + chance.IntN(2)*639, Height: 480, Brightness: 100, Faces: make([]observation.Face, chance.IntN(3)), Arms: make([]posture.Arms, chance.IntN(3))}
				for id := range chance.IntN(9) {
					h := hand.Hand{ID: id + 1, Score: 1}
					for j := range hand.Joints * chance.IntN(2) {
						h.Landmarks[j], h.World[j] = hand.Point{X: number(), Y: number(), Z: number()}, hand.Point{X: number(), Y: number()}
					}
					o.Hands = append(o.Hands, h)
				}
				data, _ := o.AppendBinary(nil)
				time.Sleep(frameGap)
				c.frame(protocol.Observed, protocol.Millis(i), data)
				c.next(protocol.TypeReading)
			}
			c.frame(protocol.Observed, 100, []byte("no observation"))
			expect(t, "nonsense", c.refusal(), protocol.BadFrame)
		}
	})
}

func TestTheStreamSaysWhenGesturesAndSlapsStartAndEnd(t *testing.T) {
	observations := observe(t, "rock", "paper", "gone")
	c := serve(t, web.Options{Recognizer: openRecognizer}).connect(protocol.StreamPath + "?game=slapjack")
	for i, body := range observations { // faster than they were filmed
		c.frame(protocol.Observed, 5000+protocol.ToMillis(frameGap*time.Duration(i)), body)
	}
	c.settle()
	var events []string
	for _, m := range c.heard {
		if g := m.Gesture; g != nil && g.End == nil {
			events = append(events, fmt.Sprintf("%s from %.0f", g.Label, g.Start/1000))
		} else if g != nil {
			events = append(events, fmt.Sprintf("%s to %.0f", g.Label, *g.End/1000))
		}
	}
	expect(t, "events", strings.Join(events, ", "), "rock from 5, slap from 6, slap to 6, rock to 6, paper from 6, paper to 7")

	c.frame(protocol.Camera, 9000, fixture.JPEG(t, "rock"))
	h := c.next(protocol.TypeReading).Reading.Hands[0]
	expect(t, "the wrist in both units", int(h.Pixels[0][0]/10), int(h.Landmarks[0][0]*640/10))
}

func TestARequestMayNameAModelAndNothingUnknown(t *testing.T) {
	store := models.NewStore(t.TempDir())
	must(t, store.Add("renamed", fixture.RenamedModel(t)))
	s := serve(t, web.Options{Recognizer: openRecognizer, Models: store})
	for query, want := range map[string]string{
		"": "rock", "?model=builtin": "rock", "?model=renamed": "fist",
		"?model=missing": "not_found", "?model=../renamed": "not_found", "?colour=renamed": "bad_settings", "?players=3": "bad_settings",
	} {
		response, err := http.Post(s.url+"/v1/recognize"+query, "image/jpeg", strings.NewReader(string(fixture.JPEG(t, "rock"))))
		must(t, err)
		var answer struct {
			Label string
			Error protocol.Error
		}
		must(t, json.NewDecoder(response.Body).Decode(&answer))
		response.Body.Close()
		expect(t, "upload"+query, answer.Label+string(answer.Error.Code), want)
		if answer.Label == "" {
			contains(t, s.get(protocol.StreamPath+query), want)
			continue
		}
		c := s.connect(protocol.StreamPath + query)
		c.frame(protocol.Camera, 1, fixture.JPEG(t, "rock"))
		expect(t, "stream"+query, c.next(protocol.TypeReading).Reading.Label, want)
	}
	http.DefaultClient.CloseIdleConnections()
}

func TestAnAllowedSiteGetsRecognitionAndTheSDKAndNothingElse(t *testing.T) {
	const allowed = "https://slides.example.org"
	closed := serve(t, web.Options{Recognizer: openRecognizer})
	open := serve(t, web.Options{Recognizer: openRecognizer, AllowedOrigins: []string{allowed + "/"}, Token: "secret"})
	for path, shared := range map[string]bool{
		"/sdk/handplay.js": true, "/v1/networks/hand.onnx": true, "/v1/games": true, protocol.StreamPath: true, "/v1/recognize": true,
		"/": false, "/v1/scores": false, "/v1/standings": false, protocol.PlayPath: false, "/v1/models": false, "/v1/studio/examples": false,
	} {
		forbids := func(s site, origin string) bool {
			status, _ := s.request(path, "Origin", origin, "Authorization", "Bearer secret")
			return status == http.StatusForbidden
		}
		expect(t, path+" is forbidden to the site", forbids(open, allowed), !shared)
		expect(t, path+" is forbidden to others", forbids(open, allowed+".evil.example") && forbids(open, "http://slides.example.org") && forbids(open, "null"), true)
		expect(t, path+" is forbidden by default", forbids(closed, allowed), true)
	}
}
