// Package seen remembers pictures by their hashes, to tell whether a model was trained on one.
package seen

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"maps"
	"math"
	"math/bits"
	"slices"

	"github.com/handplay/handplay/vision/frame"
)

// A Hash stands for a picture. It is part of the stored model format.
type Hash struct {
	Pixels uint64 // equal for equal pictures
	// Look is a perceptual hash, which resizing and compression change little: which of the picture's
	// lowest frequencies are stronger than the median.
	Look [frequencies * frequencies / 64]uint64
}

const (
	frequencies = 16
	shrunkSide  = 64
	// nearBits of a Look may differ in a near-duplicate.
	nearBits = 24
)

// Of returns the hash of a picture.
func Of(f *frame.Frame) Hash {
	sum := sha256.Sum256(f.Pix)
	h, spectrum := Hash{Pixels: binary.BigEndian.Uint64(sum[:])}, cosineTransform(f.Shrunk(shrunkSide))
	median := slices.Sorted(slices.Values(spectrum))[len(spectrum)/2]
	for i, strength := range spectrum {
		if strength > median {
			h.Look[i/64] |= 1 << (i % 64)
		}
	}
	return h
}

func cosineTransform(f *frame.Frame) []float64 {
	wave := func(frequency, at, size int) float64 {
		return math.Cos(math.Pi * float64(frequency) * (float64(at) + 0.5) / float64(size))
	}
	spectrum, waves := make([]float64, frequencies*frequencies), make([]float64, f.Width)
	for across := range frequencies {
		for x := range waves {
			waves[x] = wave(across, x, f.Width)
		}
		for y := range f.Height {
			var row float64
			for x, weight := range waves {
				row += weight * float64(f.Pix[3*(y*f.Width+x)+1]) // green is most of the brightness
			}
			for down := range frequencies {
				spectrum[down*frequencies+across] += row * wave(down, y, f.Height)
			}
		}
	}
	return spectrum
}

// A Status says whether a model was trained on a picture.
type Status string

// The statuses.
const (
	Unknown Status = "unknown" // the model does not say what it was trained on
	No      Status = "no"
	Near    Status = "near" // on one that looks the same, or on its mirror image
	Yes     Status = "yes"
)

// A Set is the pictures that a model was trained on.
type Set []Hash

// Decode returns the Set that Encode wrote, or an empty one.
func Decode(text string) Set {
	data, _ := base64.StdEncoding.DecodeString(text) // what came before any damage is still of use
	set := make(Set, len(data)/binary.Size(Hash{}))
	_ = binary.Read(bytes.NewReader(data), binary.BigEndian, set) // there are enough bytes
	return set
}

// Encode returns the set as text. The order of the hashes does not matter.
func (s Set) Encode() string {
	unique := map[uint64]Hash{}
	for _, h := range s {
		unique[h.Pixels] = h
	}
	var data []byte
	for _, key := range slices.Sorted(maps.Keys(unique)) {
		data, _ = binary.Append(data, binary.BigEndian, unique[key]) // its size is fixed
	}
	return base64.StdEncoding.EncodeToString(data)
}

// Find says whether the set has a picture.
func (s Set) Find(f *frame.Frame) Status {
	if len(s) == 0 {
		return Unknown
	}
	h, mirrored, status := Of(f), Of(f.Shrunk(shrunkSide).Mirrored()), No
	for i := range s {
		if s[i].Pixels == h.Pixels {
			return Yes
		} else if s[i].isNear(&h) || s[i].isNear(&mirrored) {
			status = Near
		}
	}
	return status
}

func (h *Hash) isNear(other *Hash) bool {
	different := 0
	for i, word := range h.Look {
		different += bits.OnesCount64(word ^ other.Look[i])
	}
	return different <= nearBits
}
