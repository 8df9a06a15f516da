package main

import (
	"fmt"
	"image"
	"log"
	"math/rand/v2"
	"path/filepath"
	"slices"

	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/vision/internal/face"
	"github.com/handplay/handplay/vision/internal/face/occlusion"
	"github.com/handplay/handplay/vision/internal/track"
	"github.com/handplay/handplay/vision/mannequin"
	"github.com/handplay/handplay/vision/tuning"
)

const (
	greenHands = "drgfreeman-green"
	// picturesEach is how many pictures are made of each face.
	picturesEach = 50
	// mannequinFaces is how many of the mannequin's faces join the real ones. They bring shut eyes and dark skin.
	mannequinFaces = 24
	// A portrait is shrunk to between these sides, in pixels. Any smaller one is skipped.
	smallest, largest = 90, 320
	// An eye that is hidden by a share between these is not used.
	maxSeen, minCovered = 0.1, 0.9
)

// An example is one eye's features.
type example struct {
	features []float32
	covered  bool
	face     int // which it was made from
}

// A generator makes examples.
type generator struct {
	rng      *rand.Rand
	finder   *face.Finder
	photos   []string
	hands    []*image.RGBA
	last     [2][]float32 // the features of the latest face to be read
	examples [2][]example
	faces    int
}

func gather(finder *face.Finder, folder string) ([2][]example, error) {
	s := &generator{rng: rand.New(rand.NewPCG(1, 0)), finder: finder}
	finder.OnFeatures = func(eye int, features []float32) { s.last[eye] = slices.Clone(features) }
	err := s.loadCovers(folder)
	if err == nil {
		err = s.addAll()
	}
	log.Printf("%d faces", s.faces)
	return s.examples, err
}

// loadCovers collects what the covers are made of.
func (s *generator) loadCovers(folder string) error {
	s.photos, _ = filepath.Glob(filepath.Join(folder, "*", "*", "*.jpg"))
	green, _ := filepath.Glob(filepath.Join(folder, greenHands, "*", "*.jpg"))
	if len(green) == 0 {
		return fmt.Errorf("%s: no pictures in %s", folder, greenHands)
	}
	for _, path := range green {
		photo, err := frame.Load(path)
		if err != nil {
			return err
		}
		s.hands = append(s.hands, occlusion.CutFromGreen(photo))
	}
	for range len(green) / 4 {
		s.hands = append(s.hands, mannequin.RandomHand(s.rng, mannequin.Paper).Cutout(256))
	}
	return nil
}

func (s *generator) addAll() error {
	for _, path := range s.photos {
		photo, err := frame.Load(path)
		if err == nil {
			err = s.addFace(photo)
		}
		if err != nil {
			return err
		}
	}
	figure, err := mannequin.Stance("open")
	for i := 0; i < mannequinFaces && err == nil; i++ {
		figure.Build.Skin = 2*s.rng.Float32() - 1
		figure.Face = mannequin.Face{RightLid: float32(i%3) / 2, LeftLid: float32(i%4) / 3, Turn: 50*s.rng.Float32() - 25}
		err = s.addFace(frame.FromImage(figure.Photo(mannequin.ClipWidth, mannequin.ClipHeight)))
	}
	return err
}

// addFace makes the examples of a photograph's face, if it has one.
func (s *generator) addFace(photo *frame.Frame) error {
	found, err := s.finder.Find((*track.Frame)(photo))
	if eyes := tuning.Default().Eyes; err != nil || found == nil || !found.Within(eyes.MaxYaw, eyes.MaxPitch) {
		return err
	}
	if photo = occlusion.Portrait(photo, found); max(photo.Width, photo.Height) < smallest {
		return nil
	}
	s.faces++
	for range picturesEach {
		if err := s.addPicture(photo.Shrunk(smallest + s.rng.IntN(largest-smallest))); err != nil {
			return err
		}
	}
	return nil
}

// addPicture shows a tracker a face, and then the same with a cover on, as in a game.
func (s *generator) addPicture(photo *frame.Frame) error {
	tracker := face.Tracker{Finder: s.finder}
	found, err := tracker.Track((*track.Frame)(photo))
	if err != nil || found == nil {
		return err
	}
	photo, hidden, err := s.covered(photo, found)
	if err == nil {
		photo, err = occlusion.Webcam(s.rng, photo)
	}
	for settling := 0; settling < 2 && err == nil; settling++ {
		found, err = tracker.Track((*track.Frame)(photo))
	}
	if err != nil || found == nil {
		return err
	}
	for eye, share := range hidden {
		if share < maxSeen || share > minCovered {
			s.examples[eye] = append(s.examples[eye], example{s.last[eye], share > minCovered, s.faces})
		}
	}
	return nil
}

func (s *generator) covered(photo *frame.Frame, wearer *face.Face) (_ *frame.Frame, hidden [2]float32, _ error) {
	other, err := frame.Load(s.photos[s.rng.IntN(len(s.photos))])
	if err != nil {
		return nil, hidden, err
	}
	switch n := s.rng.IntN(20); {
	case n < 7:
		photo, hidden = occlusion.Hand(s.rng, s.hands[s.rng.IntN(len(s.hands))]).On(photo, wearer)
	case n < 10:
		photo, hidden = occlusion.Cloth(s.rng, other).On(photo, wearer)
	case n < 13:
		photo, hidden = occlusion.DarkGlasses(s.rng, other).On(photo, wearer)
	case n < 16:
		photo, hidden = occlusion.Spectacles(s.rng, other).On(photo, wearer)
	}
	return photo, hidden, nil
}
