package models

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"slices"

	"github.com/handplay/handplay/models/internal/onnx"
)

// A model with some of its weights overwritten still loads and runs, and is only wrong. So the last
// entry of a model's file is the SHA-256 of all the bytes before it. Files of the first release
// have none, and are taken as they are.

var errDigest = errors.New("the model is damaged: it has changed since handplay wrote it (copy, add or train it again)")

func digestEntry(content []byte) []byte {
	sum := sha256.Sum256(content)
	return onnx.AppendMetadata(nil, map[string]string{keyDigest: hex.EncodeToString(sum[:])})
}

func withDigest(content []byte) []byte { return slices.Concat(content, digestEntry(content)) }

func checkDigest(file []byte, metadata map[string]string) error {
	if _, has := metadata[keyDigest]; !has {
		return nil
	}
	end := max(len(file)-len(digestEntry(nil)), 0)
	if !bytes.Equal(file[end:], digestEntry(file[:end])) {
		return errDigest
	}
	return nil
}
