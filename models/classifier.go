package models

import (
	"fmt"
	"os"
	"slices"

	"github.com/handplay/handplay/models/internal/onnx"
)

// A Classifier is a gesture model. It is safe for concurrent use.
type Classifier struct {
	network *Network
	info    Info
	file    []byte
}

// LoadClassifier loads a model from an ONNX file.
func LoadClassifier(path string) (*Classifier, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	c, err := NewClassifier(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return c, nil
}

// NewClassifier loads a model from the contents of an ONNX file, which it keeps.
func NewClassifier(data []byte) (*Classifier, error) {
	header, err := onnx.ReadHeader(data)
	if err != nil {
		return nil, err
	}
	info, err := parseInfo(header.Metadata)
	if err != nil {
		return nil, err
	}
	if scores := size(header.Outputs[0]); scores != len(info.Labels) {
		return nil, fmt.Errorf("the model gives %d scores for %d labels", scores, len(info.Labels))
	}
	network, err := NewNetwork(data)
	if err != nil {
		return nil, err
	}
	return &Classifier{network, info, data}, nil
}

// Info describes the model. The caller must not change its slices or maps.
func (c *Classifier) Info() Info { return c.info }

// InputSize returns how many numbers the model takes.
func (c *Classifier) InputSize() int { return size(c.network.input) }

// Classify returns the probability of each label.
func (c *Classifier) Classify(input []float32) ([]float32, error) {
	call, err := c.network.Begin()
	if err != nil {
		return nil, err
	}
	defer call.End()
	if len(input) != len(call.Floats) {
		return nil, fmt.Errorf("the model takes %d numbers, not %d", len(call.Floats), len(input))
	}
	copy(call.Floats, input)
	if err := call.Run(); err != nil {
		return nil, err
	}
	return slices.Clone(call.Outputs[0]), nil
}

// Close frees the model.
func (c *Classifier) Close() error { return c.network.Close() }

func size(p onnx.Port) int {
	n := 1
	for _, side := range p.Shape {
		n *= max(side, 1)
	}
	return n
}
