package main

import (
	"bytes"
	"errors"
	"maps"
	"slices"
	"strconv"

	"go.yaml.in/yaml/v4"

	"github.com/handplay/handplay/internal/protocol"
)

type object = map[string]any

const pictureLayout = "A binary message: one byte (1 for a camera frame, 2 for a picture to or from the other player, " +
	"3 for an observation), the capture time in milliseconds as a big-endian float64, and a JPEG or the observation."

// asyncAPI returns the description of the two websockets, from the server's side.
func asyncAPI(s *source, requests, events map[string]*schema) ([]byte, error) {
	messages := object{"picture": object{"contentType": "application/octet-stream", "summary": pictureLayout}}
	declare := func(prefix string, schemas map[string]*schema) (names []string) {
		for _, kind := range slices.Sorted(maps.Keys(schemas)) {
			names, messages[prefix+kind] = append(names, prefix+kind), object{"name": kind, "payload": schemas[kind]}
		}
		return append(names, "picture")
	}
	channels, operations := object{}, object{}
	addChannel := func(name, path, summary string, byAction map[string][]string) {
		listed := object{}
		for action, names := range byAction {
			var refs []object
			for _, message := range names {
				listed[message] = ref("components/messages/" + message)
				refs = append(refs, ref("channels/"+name+"/messages/"+message))
			}
			operations[name+"-"+action] = object{"action": action, "channel": ref("channels/" + name), "messages": refs}
		}
		channels[name] = object{"address": path, "summary": summary, "messages": listed}
	}
	addChannel("play", protocol.PlayPath, "Games. A view's detail is the schema named after its game.",
		map[string][]string{"receive": declare("client-", requests), "send": declare("server-", events)})
	addChannel("stream", protocol.StreamPath, "Recognition alone. Its query parameters are game, model and players.",
		map[string][]string{"receive": {"client-ping", "picture"}, "send": {"server-error", "server-gesture", "server-pong", "server-reading"}})

	file := bytes.NewBufferString("# " + notice + "\n")
	encoder := yaml.NewEncoder(file)
	encoder.SetIndent(2)
	err := errors.Join(encoder.Encode(object{
		"asyncapi": "3.0.0", "defaultContentType": "application/json",
		"info":     object{"title": "handplay websockets", "version": strconv.Itoa(protocol.Version)},
		"channels": channels, "operations": operations, "components": object{"messages": messages, "schemas": s.schemas},
	}), encoder.Close())
	return file.Bytes(), err
}

func ref(path string) object { return object{"$ref": "#/" + path} }
