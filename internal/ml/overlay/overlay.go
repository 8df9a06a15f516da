// Package overlay draws what was recognised on a frame.
package overlay

import (
	"fmt"
	"image"
	"image/color"
	"runtime"
	"strings"

	"gocv.io/x/gocv"

	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/vision/hand"
)

var (
	playerColour = color.RGBA{R: 60, G: 230, B: 140}
	otherColour  = color.RGBA{R: 120, G: 180, B: 255}
	white        = color.RGBA{R: 255, G: 255, B: 255}
	outline      = color.RGBA{R: 20, G: 24, B: 32}
)

// Skeletons draws a reading's hands and arms. Scale is the size of f over that of the frame read.
func Skeletons(f *frame.Frame, r vision.Reading, scale float32) {
	for _, player := range r.Each() {
		skeleton(f, player, scale)
	}
}

func skeleton(f *frame.Frame, r vision.Reading, scale float32) {
	paint(f, func(c canvas) {
		at := func(p hand.Point) image.Point { return image.Pt(int(p.X*scale), int(p.Y*scale)) }
		if r.Arms != nil {
			for _, arm := range r.Arms {
				const seen = 0.5
				if arm.Elbow.Visibility >= seen {
					c.bone(at(arm.Shoulder.Point), at(arm.Elbow.Point), otherColour)
					c.bone(at(arm.Elbow.Point), at(arm.Wrist.Point), otherColour)
				}
			}
		}
		colour := playerColour
		for _, h := range r.Hands {
			for _, bone := range hand.Bones() {
				c.bone(at(h.Landmarks[bone[0]]), at(h.Landmarks[bone[1]]), colour)
			}
			for _, joint := range h.Landmarks {
				c.dot(at(joint))
			}
			colour = otherColour
		}
	})
}

// Label writes a reading's label in the top left corner, with its score or its reason.
func Label(f *frame.Frame, r vision.Reading) {
	paint(f, func(c canvas) { c.caption(Caption(r)) })
}

// Caption returns a reading in a few words: "rock 0.98", or "none (no hand)". Two players' are joined by a bar.
func Caption(r vision.Reading) string {
	if r.Players != nil {
		return Caption(r.Players[0]) + " | " + Caption(r.Players[1])
	}
	if r.Reason != "" {
		return fmt.Sprintf("%s (%s)", r.Label, strings.ReplaceAll(string(r.Reason), "_", " "))
	}
	return fmt.Sprintf("%s %.2f", r.Label, r.Score)
}

// A canvas is a frame's pixels, lent to OpenCV. Drawing clips, and cannot fail on a valid canvas.
type canvas struct {
	mat *gocv.Mat
	pen int // a line's width in pixels
}

func paint(f *frame.Frame, draw func(canvas)) {
	mat, err := gocv.NewMatFromBytes(f.Height, f.Width, gocv.MatTypeCV8UC3, f.Pix)
	if err != nil {
		return // there are no pixels to draw on
	}
	defer runtime.KeepAlive(f)
	defer mat.Close()
	draw(canvas{&mat, max(2, max(f.Width, f.Height)/320)})
}

func (c canvas) bone(from, to image.Point, colour color.RGBA) {
	_ = gocv.Line(c.mat, from, to, outline, c.pen+2)
	_ = gocv.Line(c.mat, from, to, colour, c.pen)
}

func (c canvas) dot(at image.Point) {
	_ = gocv.CircleWithParams(c.mat, at, c.pen, white, int(gocv.Filled), gocv.LineAA, 0)
}

func (c canvas) caption(text string) {
	const font = gocv.FontHersheySimplex
	size := max(0.4, float64(c.mat.Cols())/800)
	weight := max(1, int(2.5*size))
	box := gocv.GetTextSize(text, font, size, weight)
	pad := box.Y / 2
	_ = gocv.Rectangle(c.mat, image.Rect(0, 0, box.X+2*pad, box.Y+2*pad), outline, int(gocv.Filled))
	_ = gocv.PutTextWithParams(c.mat, text, image.Pt(pad, pad+box.Y), font, size, white, weight, gocv.LineAA, false)
}
