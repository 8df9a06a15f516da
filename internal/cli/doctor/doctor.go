// Package doctor checks what handplay needs of a machine, and says how to fix what is wrong.
package doctor

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"gocv.io/x/gocv"

	"github.com/handplay/handplay/internal/modelstore"
	"github.com/handplay/handplay/internal/records"
	"github.com/handplay/handplay/models"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/vision/gesture"
	"github.com/handplay/handplay/vision/mannequin"
)

// A Check looks at one thing. Run returns what it found, or an error that says what to do.
type Check struct {
	Name     string
	Optional bool // handplay is of use without it
	Run      func() (string, error)
}

// Checks returns every check, looking for the camera with the given number.
func Checks(camera int, dataDir func() (string, error)) []Check {
	inDataDir := func(check func(dir string) (string, error)) func() (string, error) {
		return func() (string, error) {
			dir, err := dataDir()
			if err != nil {
				return "", err
			}
			return check(dir)
		}
	}
	return []Check{
		{Name: "OpenCV", Run: openCV},
		{Name: "ONNX Runtime", Run: models.Runtime},
		{Name: "networks", Run: networks},
		{Name: "data folder", Run: inDataDir(dataFolder)},
		{Name: "records", Run: inDataDir(checkRecords)},
		{Name: "gesture model", Run: inDataDir(gestureModel)},
		{Name: "camera", Optional: true, Run: func() (string, error) { return tryCamera(camera) }},
	}
}

// openCV returns the version of OpenCV, once it has seen it encode and decode a picture.
func openCV() (string, error) {
	data, err := frame.New(8, 8).JPEG(90)
	if err == nil {
		err = new(frame.Frame).Decode(data)
	}
	if err != nil {
		return "", fmt.Errorf("%w (delete .build and run scripts/run to install OpenCV again)", err)
	}
	return gocv.OpenCVVersion(), nil
}

var errNoRuntime = errors.New("cannot be tried until ONNX Runtime is fixed")

// networks has every network look at the mannequin.
func networks() (string, error) {
	if _, err := models.Runtime(); err != nil {
		return "", errNoRuntime
	}
	r, err := modelstore.OpenBuiltin()
	if err != nil {
		return "", err
	}
	defer r.Close()
	figure, err := mannequin.Stance(string(mannequin.Paper))
	if err != nil {
		return "", err
	}
	picture := frame.FromImage(figure.Photo(mannequin.ClipWidth, mannequin.ClipHeight))
	move, err := r.Recognize(picture, vision.Query{Senses: vision.Hand | vision.Arms})
	if err != nil {
		return "", err
	}
	eyes, err := r.Recognize(picture, vision.Query{Senses: vision.Eyes})
	if err != nil {
		return "", err
	}
	if len(move.Hands) == 0 || move.Arms == nil || eyes.Label != gesture.EyesOpen {
		return "", errors.New("they run but misread a test picture (delete .build/share and run scripts/run to convert them again)")
	}
	return "they find the hand, arms and eyes in a test picture", nil
}

func dataFolder(dir string) (string, error) {
	var probe *os.File
	err := os.MkdirAll(dir, 0o700)
	if err == nil {
		probe, err = os.CreateTemp(dir, ".doctor")
	}
	if err == nil {
		_, err = probe.WriteString("room to write")
		err = errors.Join(err, probe.Close(), os.Remove(probe.Name()))
	}
	if err != nil {
		return "", fmt.Errorf("cannot write to %s: %w (make it writable, or set HANDPLAY_HOME to another folder)", dir, err)
	}
	return dir, nil
}

func checkRecords(dir string) (string, error) {
	store := records.Open(dir)
	defer store.Close()
	matches, err := store.Check(context.Background())
	return fmt.Sprintf("no damage; matches kept: %d", matches), err
}

func gestureModel(dir string) (string, error) {
	if _, err := models.Runtime(); err != nil {
		return "", errNoRuntime
	}
	m, err := modelstore.Load(models.StoreIn(dir), "")
	if err != nil {
		return "", err
	}
	defer m.Close()
	return strings.Join(m.Info().Labels, " "), nil
}

func tryCamera(n int) (string, error) {
	var f frame.Frame
	camera, err := frame.OpenCamera(n)
	if err == nil {
		err = errors.Join(camera.Read(&f), camera.Close())
	}
	if err != nil {
		return "", fmt.Errorf("%w; only the terminal needs it, since a browser brings its own", err)
	}
	return fmt.Sprintf("number %d gives %dx%d", n, f.Width, f.Height), nil
}
