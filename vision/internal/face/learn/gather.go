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
	"github.com/handplay/handplay/vision/internal/face/disguise"
	"github.com/handplay/handplay/vision/mannequin"
)

const (
	greenHands = "drgfreeman-green"
	// takes is how many pictures are made of each face.
	takes = 50
	// puppets is how many of the mannequin's faces join the real ones. They bring shut eyes and dark skin.
	puppets = 24
	// A portrait is shrunk to between these sides, in pixels. Any smaller one is passed over.
	smallest, largest = 90, 320
	// An eye that is more hidden than peeping and less than blind teaches nothing.
	peeping, blind = 0.1, 0.9
)

// An example is one eye's features.
type example struct {
	features []float32
	covered  bool
	face     int // which it was made from
}

// A sitting makes examples.
type sitting struct {
	rng      *rand.Rand
	finder   *face.Finder
	photos   []string
	hands    []*image.RGBA
	last     [2][]float32 // the features of the latest face to be read
	examples [2][]example
	faces    int
}

func gather(finder *face.Finder, folder string) ([2][]example, error) {
	s := &sitting{rng: rand.New(rand.NewPCG(1, 0)), finder: finder}
	finder.Study = func(eye int, features []float32) { s.last[eye] = slices.Clone(features) }
	err := s.dress(folder)
	if err == nil {
		err = s.sitAll()
	}
	log.Printf("%d faces", s.faces)
	return s.examples, err
}

// dress collects what the props are made of.
func (s *sitting) dress(folder string) error {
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
		s.hands = append(s.hands, disguise.Keyed(photo))
	}
	for range len(green) / 4 {
		s.hands = append(s.hands, mannequin.RandomHand(s.rng, mannequin.Paper).Cutout(256))
	}
	return nil
}

func (s *sitting) sitAll() error {
	for _, path := range s.photos {
		photo, err := frame.Load(path)
		if err == nil {
			err = s.sit(photo)
		}
		if err != nil {
			return err
		}
	}
	figure, err := mannequin.Stance("open")
	for i := 0; i < puppets && err == nil; i++ {
		figure.Build.Skin = 2*s.rng.Float32() - 1
		figure.Face = mannequin.Face{RightLid: float32(i%3) / 2, LeftLid: float32(i%4) / 3, Turn: 50*s.rng.Float32() - 25}
		err = s.sit(frame.FromImage(figure.Photo(mannequin.ClipWidth, mannequin.ClipHeight)))
	}
	return err
}

// sit makes the examples of a photograph's face, if it has one.
func (s *sitting) sit(photo *frame.Frame) error {
	found, err := s.finder.Find(photo)
	if err != nil || found == nil || found.Away() {
		return err
	}
	if photo = disguise.Portrait(photo, found); max(photo.Width, photo.Height) < smallest {
		return nil
	}
	s.faces++
	for range takes {
		if err := s.take(photo.Shrunk(smallest + s.rng.IntN(largest-smallest))); err != nil {
			return err
		}
	}
	return nil
}

// take shows a tracker a face, and then the same with a prop on, as in a game.
func (s *sitting) take(photo *frame.Frame) error {
	tracker := face.Tracker{Finder: s.finder}
	found, err := tracker.Track(photo)
	if err != nil || found == nil {
		return err
	}
	photo, hidden, err := s.disguised(photo, found)
	if err == nil {
		photo, err = disguise.Webcam(s.rng, photo)
	}
	for settling := 0; settling < 2 && err == nil; settling++ {
		found, err = tracker.Track(photo)
	}
	if err != nil || found == nil {
		return err
	}
	for eye, share := range hidden {
		if share < peeping || share > blind {
			s.examples[eye] = append(s.examples[eye], example{s.last[eye], share > blind, s.faces})
		}
	}
	return nil
}

func (s *sitting) disguised(photo *frame.Frame, wearer *face.Face) (_ *frame.Frame, hidden [2]float32, _ error) {
	other, err := frame.Load(s.photos[s.rng.IntN(len(s.photos))])
	if err != nil {
		return nil, hidden, err
	}
	switch n := s.rng.IntN(20); {
	case n < 7:
		photo, hidden = disguise.Hand(s.rng, s.hands[s.rng.IntN(len(s.hands))]).On(photo, wearer)
	case n < 10:
		photo, hidden = disguise.Cloth(s.rng, other).On(photo, wearer)
	case n < 13:
		photo, hidden = disguise.Shades(s.rng, other).On(photo, wearer)
	case n < 16:
		photo, hidden = disguise.Spectacles(s.rng, other).On(photo, wearer)
	}
	return photo, hidden, nil
}
