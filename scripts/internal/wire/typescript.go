package main

import (
	"cmp"
	"fmt"
	"go/types"
	"maps"
	"slices"
	"strings"
)

// sharedConstants are the Go constants that the client needs, by their TypeScript names.
var sharedConstants = map[string]string{
	"SPECTATOR": "protocol.Spectator", "FRAME": "protocol.Camera", "RELAYED": "protocol.Relay", "OBSERVED": "protocol.Observed",
	"MAX_GUESTS": "protocol.MaxGuests", "NO_GUEST": "protocol.NoGuest", "UNDECIDED": "protocol.Undecided",
	"PICTURE_HEADER": "protocol.headerBytes", "MAX_RELAYED_BYTES": "protocol.MaxRelayBytes",
}

// typeScript returns the client's declarations. They have no comments: those are in the Go source.
func typeScript(s *source, requests, events map[string]*schema) []byte {
	file := fmt.Appendf(nil, "// %s\n\n", notice)
	for _, name := range slices.Sorted(maps.Keys(sharedConstants)) {
		file = fmt.Appendf(file, "export const %s = %s;\n", name, s.objects[sharedConstants[name]].(*types.Const).Val())
	}
	file = fmt.Appendf(file, "\nexport type Request =%s;\nexport type ServerEvent =%s;\n\n", union(requests), union(events))
	for _, name := range slices.Sorted(maps.Keys(s.schemas)) {
		file = fmt.Appendf(file, "export type %s = %s;\n", name, s.schemas[name].typeScript())
	}
	return file
}

func union(messages map[string]*schema) (text string) {
	for _, kind := range slices.Sorted(maps.Keys(messages)) {
		text += "\n  | " + messages[kind].typeScript()
	}
	return text
}

func (s *schema) typeScript() string {
	var parts []string
	switch {
	case s.Ref != "":
		return strings.TrimPrefix(s.Ref, refPrefix)
	case s.Enum != nil:
		return `"` + strings.Join(s.Enum, `" | "`) + `"`
	case s.AnyOf != nil:
		return s.AnyOf[0].typeScript() + " | " + s.AnyOf[1].typeScript()
	case s.MaxItems == 2:
		return fmt.Sprintf("[%[1]s, %[1]s]", s.Items.typeScript())
	case s.Items != nil:
		return "Array<" + s.Items.typeScript() + ">"
	case s.Values != nil:
		return "Record<string, " + s.Values.typeScript() + ">"
	case s.Type == "integer":
		return "number"
	case s.Type != "object":
		return cmp.Or(s.Type, "unknown")
	}
	for _, name := range s.order {
		key := name + "?: "
		if slices.Contains(s.Required, name) {
			key = name + ": "
		}
		parts = append(parts, key+s.Properties[name].typeScript())
	}
	return "{ " + strings.Join(parts, "; ") + " }"
}
