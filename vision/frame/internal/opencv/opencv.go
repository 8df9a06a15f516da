// Package opencv sets the process-wide options of OpenCV that gocv does not reach.
package opencv

// #cgo pkg-config: opencv4
// #cgo CXXFLAGS: -std=c++11
// void handplay_silence_opencv(void);
import "C"

import (
	"os"

	"gocv.io/x/gocv"
)

// Quiet stops OpenCV's thread pool, which spins between the small jobs that we give it, and
// silences its log, unless the environment asks for it.
func Quiet() {
	gocv.SetNumThreads(0)
	if os.Getenv("OPENCV_LOG_LEVEL") == "" {
		C.handplay_silence_opencv()
	}
}
