// Package modelstore finds gesture models by name or by file, opens a recogniser with one, and
// keeps it on the model in use.
package modelstore

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/handplay/handplay/models"
	"github.com/handplay/handplay/vision"
)

// Open returns a recogniser with the model that Load returns.
func Open(store *models.Store, model string) (*vision.Recognizer, error) {
	m, err := Load(store, model)
	if err != nil {
		return nil, err
	}
	r, err := OpenBuiltin()
	if err != nil {
		return nil, errors.Join(err, m.Close())
	}
	if err := r.Use(m); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", model, err), m.Close(), r.Close())
	}
	return r, nil
}

// OpenBuiltin returns a recogniser with the built-in model. Setting $HANDPLAY_EXACT turns off its
// optimisations.
func OpenBuiltin() (*vision.Recognizer, error) {
	return vision.Open(vision.Options{Exact: os.Getenv("HANDPLAY_EXACT") != ""})
}

// Load returns a model: the one in use for "", else the stored or built-in one of that name, else
// the one in that file.
func Load(store *models.Store, model string) (*models.Classifier, error) {
	if model == "" {
		return vision.InUse(store)
	}
	m, err := vision.Stored(store, model)
	if !errors.Is(err, models.ErrNoModel) {
		return m, err
	}
	if _, err := os.Stat(model); errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: %w or file (handplay models list shows the stored ones)", model, models.ErrNoModel)
	}
	return LoadFile(model, Hints{})
}

// checked passes on a loaded model if a recogniser can use it.
func checked(m *models.Classifier, err error) (*models.Classifier, error) {
	if err != nil {
		return nil, err
	}
	if err := vision.Check(m); err != nil {
		return nil, errors.Join(err, m.Close())
	}
	return m, nil
}

// Export returns the model that Load returns as a file for other programs. It refuses a destination
// that holds a model which an export cannot bring back.
func Export(store *models.Store, model, destination string) ([]byte, error) {
	if old, err := models.LoadClassifier(destination); err == nil {
		defer old.Close()
		if old.Info().Encoding != models.InPixels {
			return nil, fmt.Errorf("%s is a whole model, which the export would replace: choose another name", destination)
		}
	}
	m, err := Load(store, model)
	if err != nil {
		return nil, err
	}
	defer m.Close()
	return vision.Export(m)
}
