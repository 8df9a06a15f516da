package web

import (
	"embed"
	"io/fs"
	"net/http"

	"github.com/handplay/handplay/web/internal/page"
)

// bundle is the TypeScript under client/src, as scripts/run has bundled and compressed it. The
// package compiles without it, and then tells visitors how to make it.
//
//go:embed all:client/dist
var bundle embed.FS

func arcade() http.Handler {
	files, _ := fs.Sub(bundle, "client/dist") // fails only for a malformed name
	return page.Handler(files)
}
