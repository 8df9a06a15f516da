// Package engine opens the recogniser as this program's flags and data folder configure it.
package engine

import (
	"errors"
	"fmt"
	"os"

	"github.com/handplay/handplay/models"
	"github.com/handplay/handplay/vision"
)

// Open returns a recogniser with the given model file, or with the built-in one for "". Setting
// $HANDPLAY_EXACT turns off its short cuts.
func Open(model string) (*vision.Recognizer, error) {
	r, err := vision.Open(vision.Options{Exact: os.Getenv("HANDPLAY_EXACT") != ""})
	if err != nil || model == "" {
		return r, err
	}
	m, err := Load(model)
	if err != nil {
		return nil, errors.Join(err, r.Close())
	}
	if err := r.Use(m); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", model, err), m.Close(), r.Close())
	}
	return r, nil
}

// Load returns the model that Open would use.
func Load(model string) (*models.Classifier, error) {
	if model == "" {
		return vision.Builtin()
	}
	return models.LoadClassifier(model)
}
