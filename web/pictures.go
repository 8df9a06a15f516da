package web

import (
	"bytes"
	"cmp"
	"image"
	"image/png"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/vision/mannequin"
	"github.com/handplay/handplay/web/internal/httpjson"
)

const pictureSide = 256 // pixels

// builds are the people in a gesture's variants.
var builds = []mannequin.Build{
	{},
	{Skin: 0.8, Width: 0.08, Girth: 0.1},
	{Skin: -0.7, Fingers: 0.08, Girth: -0.05},
}

// oneHanded gestures are shown close up, without the figure.
var oneHanded = []mannequin.Shape{mannequin.Rock, mannequin.Paper, mannequin.Scissors, mannequin.Lizard, mannequin.Spock, mannequin.Pointing}

// gesturePictures serves the mannequin's picture of each gesture, and draws it when it is first asked for. The zero value is ready.
type gesturePictures struct {
	drawn sync.Map // of pictureKey to func() ([]byte, error)
}

type pictureKey struct {
	label   string
	variant int
}

// ServeHTTP serves the path value "file", which is LABEL.png.
func (g *gesturePictures) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	label, isPNG := strings.CutSuffix(r.PathValue("file"), ".png")
	if label == "point" {
		label = string(mannequin.Pointing)
	}
	variant, badVariant := strconv.Atoi(cmp.Or(r.URL.Query().Get("variant"), "0"))
	figure, badLabel := mannequin.Stance(label)
	if !isPNG || badLabel != nil || badVariant != nil || variant < 0 || variant >= len(builds) {
		httpjson.Error(w, protocol.Errorf(protocol.NotFound, "no such picture: ask for a gesture's LABEL.png, with a variant from 0 to %d", len(builds)-1))
		return
	}
	picture, _ := g.drawn.LoadOrStore(pictureKey{label, variant}, sync.OnceValues(func() ([]byte, error) {
		var data bytes.Buffer
		err := png.Encode(&data, drawGesture(mannequin.Shape(label), figure, builds[variant]))
		return data.Bytes(), err
	}))
	data, err := picture.(func() ([]byte, error))()
	if err != nil {
		httpjson.Error(w, err)
		return
	}
	w.Header().Set("Content-Type", "image/png")
	w.Header().Set("Cache-Control", "public, max-age=86400")
	_, _ = w.Write(data) // fails only when the client has gone
}

func drawGesture(shape mannequin.Shape, figure mannequin.Figure, build mannequin.Build) image.Image {
	if slices.Contains(oneHanded, shape) {
		hand := mannequin.Canonical(shape)
		hand.Build = build
		return hand.Cutout(pictureSide)
	}
	figure.Build = build
	return figure.Cutout(pictureSide)
}
