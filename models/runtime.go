// Package models runs, imports, trains and stores ONNX networks.
//
// It needs the ONNX Runtime library, which it looks for beside the program's other libraries, or
// at the path in $HANDPLAY_ONNXRUNTIME.
package models

import (
	"cmp"
	"fmt"
	"os"
	"runtime"
	"strings"
	"sync"

	ort "github.com/yalue/onnxruntime_go"
)

// neededRuntime is the first release with the API version that onnxruntime_go asks for.
const neededRuntime = "1.24"

// Runtime loads ONNX Runtime, once, and returns its version.
func Runtime() (version string, err error) { return loadRuntime() }

var loadRuntime = sync.OnceValues(func() (string, error) {
	name := "libonnxruntime.so.1"
	if runtime.GOOS == "darwin" {
		name = "libonnxruntime.dylib"
	}
	path := cmp.Or(os.Getenv("HANDPLAY_ONNXRUNTIME"), name)
	ort.SetSharedLibraryPath(path)
	if err := ort.InitializeEnvironment(ort.WithLogLevelFatal()); err != nil {
		return "", fmt.Errorf("%s: %s; ONNX Runtime %s or newer is needed (scripts/run installs it, and HANDPLAY_ONNXRUNTIME names another)",
			path, explainLoadError(err, path), neededRuntime)
	}
	return ort.GetVersion(), nil
})

// explainLoadError puts a failure to load the library in a user's words. The wrapper's errors differ only
// in their text.
func explainLoadError(err error, path string) string {
	text := err.Error()
	switch {
	case strings.Contains(text, "OrtGetApiBase"):
		return "this library is not ONNX Runtime"
	case strings.Contains(text, "API base"):
		return "this ONNX Runtime is too old"
	}
	if at := strings.LastIndex(text, path+": "); at >= 0 {
		return text[at+len(path)+2:]
	}
	return text
}
