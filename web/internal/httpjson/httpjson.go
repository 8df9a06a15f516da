// Package httpjson writes the JSON answers of the HTTP routes.
package httpjson

import (
	"encoding/json"
	"errors"
	"net/http"

	"github.com/handplay/handplay/internal/protocol"
)

// JSON answers with v.
func JSON(w http.ResponseWriter, v any) { write(w, http.StatusOK, v) }

// Error answers with a refusal, whose status follows from its code.
func Error(w http.ResponseWriter, err error) {
	e := AsError(err)
	write(w, status(e.Code), map[string]any{"error": e})
}

// AsError gives err as the protocol states it. An error with no code is the server's trouble.
func AsError(err error) *protocol.Error {
	if e, ok := errors.AsType[*protocol.Error](err); ok {
		return e
	}
	return protocol.Errorf(protocol.Unavailable, "%v", err)
}

func status(code protocol.Code) int {
	switch code {
	case protocol.Unauthorized:
		return http.StatusUnauthorized
	case protocol.Forbidden:
		return http.StatusForbidden
	case protocol.NotFound:
		return http.StatusNotFound
	case protocol.TooLarge:
		return http.StatusRequestEntityTooLarge
	case protocol.TooFast:
		return http.StatusTooManyRequests
	case protocol.ServerFull, protocol.CameraFull, protocol.Unavailable:
		return http.StatusServiceUnavailable
	}
	return http.StatusBadRequest
}

func write(w http.ResponseWriter, status int, v any) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(v) // fails only when the client has gone
}
