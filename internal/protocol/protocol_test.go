package protocol_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/handplay/handplay/internal/protocol"
)

func codeOf(err error) protocol.Code {
	if e, ok := errors.AsType[*protocol.Error](err); ok {
		return e.Code
	}
	return ""
}

func TestBadRequestsAreRefusedByCode(t *testing.T) {
	for message, want := range map[string]protocol.Code{
		``:                            protocol.BadMessage,
		`[]`:                          protocol.BadMessage,
		`{"type": "view"}`:            protocol.BadMessage,
		`{"type":"move","move":5}`:    protocol.BadMessage,
		`{"type":"ping","time":-1}`:   protocol.BadMessage,
		`{"type":"ping","time":1e99}`: protocol.BadMessage,
		`{"type":"join","name":"` + strings.Repeat("é", protocol.MaxNameLength+1) + `"}`: protocol.BadName,
		`{"type":"join","second_name":"\u001b[2J"}`:                                      protocol.BadName,
		`{"type":"join","room":"a/b"}`:                                                   protocol.BadRoom,
		`{"type":"join","room":"?rps"}`:                                                  protocol.BadRoom,
		`{"type":"join","token":"t"}`:                                                    protocol.BadRoom,
		`{"type":"join","opponent":"cat"}`:                                               protocol.BadSettings,
		`{"type":"join","room":"r","opponent":"stranger"}`:                               protocol.BadSettings,
	} {
		if _, err := protocol.ParseRequest([]byte(message)); codeOf(err) != want {
			t.Errorf("%s: got %v, want %s", message, err, want)
		}
	}
}

func TestAJoinIsTidied(t *testing.T) {
	for message, want := range map[string]protocol.Join{
		`{"type":"join","name":"  Zoë \t <b> ","later":1}`: {Opponent: protocol.AI, Name: "Zoë <b>"},
		`{"type":"join","room":"famille-ü"}`:               {Opponent: protocol.Friend, Room: "famille-ü"},
	} {
		if got, err := protocol.ParseRequest([]byte(message)); err != nil || got.Join != want {
			t.Errorf("%s: got %+v, %v", message, got.Join, err)
		}
	}
}

func TestBadFramesAreRefusedByCode(t *testing.T) {
	picture := []byte{0xff, 0xd8}
	for name, c := range map[string]struct {
		frame protocol.Frame
		want  protocol.Code
	}{
		"no picture":    {protocol.Frame{Kind: protocol.Camera}, protocol.BadFrame},
		"unknown kind":  {protocol.Frame{Kind: 0xff, Body: picture}, protocol.BadFrame},
		"not a time":    {protocol.Frame{Kind: protocol.Camera, Time: protocol.Millis(math.NaN()), Body: picture}, protocol.BadFrame},
		"a large relay": {protocol.Frame{Kind: protocol.Relay, Body: make([]byte, protocol.MaxRelayBytes+1)}, protocol.TooLarge},
	} {
		if _, err := protocol.ParseFrame(c.frame.Bytes()); codeOf(err) != c.want {
			t.Errorf("%s: got %v, want %s", name, err, c.want)
		}
	}
}

func FuzzParseRequest(f *testing.F) {
	f.Add([]byte(`{"type":"join","game":"rps","room":"r","name":" a  b "}`))
	f.Add([]byte(`{"type":"move","move":"slap","time":12.5,"second":true}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		r, err := protocol.ParseRequest(data)
		if err != nil {
			if codeOf(err) == "" {
				t.Fatalf("an error with no code: %v", err)
			}
			return
		}
		if r.Type == protocol.TypeJoin && utf8.RuneCountInString(r.Name) > protocol.MaxNameLength || r.Time.Duration() < 0 {
			t.Fatalf("accepted %+v", r)
		}
		r.Data = nil
		data, _ = json.Marshal(r)
		if again, err := protocol.ParseRequest(data); err != nil || !reflect.DeepEqual(again, r) {
			t.Fatalf("%+v came back as %+v, %v", r, again, err)
		}
	})
}

func FuzzParseFrame(f *testing.F) {
	f.Add(protocol.Frame{Kind: protocol.Camera, Time: 1234.5, Body: []byte("picture")}.Bytes())
	f.Fuzz(func(t *testing.T, data []byte) {
		if frame, err := protocol.ParseFrame(data); err == nil && (!bytes.Equal(frame.Bytes(), data) || frame.Time.Duration() < 0) {
			t.Fatalf("%x was read as %+v", data, frame)
		}
	})
}

func TestANameMustBeVisibleAndNotTheComputers(t *testing.T) {
	for name, allowed := range map[string]bool{
		"": true, "Ada": true, "李": true, "👩\u200d🚀": true, "❤\ufe0f": true, "علی\u200cرضا": true, "Kool Aid": true, ":-)": true,
		"\u200b": false, "\u3164": false, "\u2800": false, "\u200d \ufe0f": false, "\u0301": false, "A\u2060da": false, "Ada\u00ad": false,
		"Kool A.I.": false, "kool ai": false, "K00L  A.l": false, "Кооl A.I.": false, "Ｋool Á.I.": false,
	} {
		if err := protocol.CheckName(name); (err == nil) != allowed {
			t.Errorf("%+q: got %v", name, err)
		}
	}
}
