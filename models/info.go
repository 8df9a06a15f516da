package models

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strconv"
)

// The versions of the model file. A model is written in the oldest that can describe it, so that a
// handplay which would ignore that it is mirrored or has moving gestures refuses it, and reads any other.
const (
	plainFormat, mirroredFormat, movingFormat = 1, 2, 3
	newestFormat                              = movingFormat
)

// Keys of a model's ONNX metadata.
const (
	keyFormat     = "handplay.format"
	keyInput      = "handplay.input"
	keyEncoding   = "handplay.encoding"
	keyLabels     = "handplay.labels"
	keyProvenance = "handplay.provenance"
	keyMemory     = "handplay.memory"
	keyMotions    = "handplay.motions"
	keySeen       = "handplay.seen"
	keyMirrored   = "handplay.mirrored"
	keyDigest     = "handplay.sha256"
)

// Info is what a model's file says about it.
type Info struct {
	Format     int        `json:"format"`
	Input      Kind       `json:"input"`
	Encoding   Encoding   `json:"encoding,omitempty"` // empty for a Posture
	Mirrored   bool       `json:"mirrored,omitempty"` // it is given frames with left and right exchanged
	Labels     []string   `json:"labels"`
	Provenance Provenance `json:"provenance"`
	// Memory is what the trainer keeps of its examples, to rehearse when the model is taught more.
	Memory string `json:"-"`
	// Motions describes the gestures that move, which are not among the Labels. Package vision reads it.
	Motions string `json:"-"`
	// Seen has hashes of the pictures that the model was trained on.
	Seen string `json:"-"`
}

// Provenance says how a model came to be.
type Provenance struct {
	Base         string         `json:"base,omitempty"`     // the model that it started from
	Sources      []string       `json:"sources,omitempty"`  // of its examples
	Examples     map[string]int `json:"examples,omitempty"` // how many of each label
	Seed         uint64         `json:"seed"`
	ImportedFrom string         `json:"adopted,omitempty"` // the file of another program that it was made from
	HeldOut      *HeldOut       `json:"held_out,omitempty"`
}

// HeldOut is how a trial model did on the examples that were kept from it.
type HeldOut struct {
	Right int `json:"right"`
	Of    int `json:"of"`
	// Optimistic says that some of them share a source with those that it was trained on.
	Optimistic bool `json:"optimistic,omitempty"`
}

func (i Info) metadata() (map[string]string, error) {
	labels, labelsErr := json.Marshal(i.Labels)
	provenance, err := json.Marshal(i.Provenance)
	m := map[string]string{
		keyFormat: strconv.Itoa(plainFormat), keyInput: string(i.Input), keyLabels: string(labels), keyProvenance: string(provenance),
	}
	if i.Mirrored {
		m[keyFormat], m[keyMirrored] = strconv.Itoa(mirroredFormat), "true"
	}
	if i.Motions != "" {
		m[keyFormat] = strconv.Itoa(movingFormat)
	}
	for key, value := range map[string]string{keyEncoding: string(i.Encoding), keyMemory: i.Memory, keyMotions: i.Motions, keySeen: i.Seen} {
		if value != "" {
			m[key] = value
		}
	}
	return m, errors.Join(labelsErr, err)
}

func parseInfo(m map[string]string) (Info, error) {
	info := Info{
		Input: Kind(m[keyInput]), Encoding: Encoding(m[keyEncoding]), Mirrored: m[keyMirrored] == "true",
		Memory: m[keyMemory], Motions: m[keyMotions], Seen: m[keySeen],
	}
	var err error
	if info.Format, err = strconv.Atoi(m[keyFormat]); err != nil {
		return Info{}, errors.New("not a handplay model: it does not say its labels and input")
	}
	if info.Format > newestFormat {
		return Info{}, fmt.Errorf("the model has format %d, and this handplay reads up to %d: upgrade it", info.Format, newestFormat)
	}
	err = errors.Join(json.Unmarshal([]byte(m[keyLabels]), &info.Labels), json.Unmarshal([]byte(m[keyProvenance]), &info.Provenance))
	if err != nil {
		return Info{}, fmt.Errorf("the model's metadata is damaged: %w", err)
	}
	return info, checkLabels(info.Labels)
}

var labelPattern = regexp.MustCompile(`^[\pL\pM\pN_]{1,64}$`)

func checkLabels(labels []string) error {
	if len(labels) == 0 {
		return errors.New("the model has no labels")
	}
	seen := map[string]bool{}
	for _, label := range labels {
		switch {
		case !labelPattern.MatchString(label):
			return fmt.Errorf("%.70q cannot be a label: use up to 64 letters, digits and underscores", label)
		case seen[label] && label != "none": // a model may know several ways of showing nothing
			return fmt.Errorf("the model has the label %s twice", label)
		}
		seen[label] = true
	}
	return nil
}
