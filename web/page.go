package web

import (
	"embed"
	"io/fs"
)

// bundle is the TypeScript under client/src, as scripts/run has bundled and compressed it. The
// package compiles without it, and then tells visitors how to make it.
//
//go:embed all:client/dist
var bundle embed.FS

func clientFiles() fs.FS {
	files, _ := fs.Sub(bundle, "client/dist") // fails only for a malformed name
	return files
}
