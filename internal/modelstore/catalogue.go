package modelstore

import (
	"maps"
	"os"
	"slices"
	"time"

	"github.com/handplay/handplay/models"
	"github.com/handplay/handplay/vision"
)

// An Entry describes a model to a user.
type Entry struct {
	Name  string `json:"name"`
	InUse bool   `json:"in_use"`
	*models.Info
	// Moving lists its gestures that move, which are not among its labels.
	Moving []string `json:"moving,omitempty"`
	// Date is the day on which it was stored, as YYYY-MM-DD. The built-in model has none.
	Date    string `json:"date,omitempty"`
	Path    string `json:"path,omitempty"`
	Bytes   int    `json:"bytes,omitempty"`
	Numbers int    `json:"input_size,omitempty"`
	Width   int    `json:"width,omitempty"` // of the picture, if that is the input
	Height  int    `json:"height,omitempty"`
	// Problem is why the model cannot be loaded. Info is then nil.
	Problem string `json:"problem,omitempty"`
}

// List describes the built-in model and then each stored one, damaged or not.
func List(store *models.Store) ([]Entry, error) {
	names, err := store.Names()
	if err != nil {
		return nil, err
	}
	var entries []Entry
	for _, name := range append([]string{models.BuiltinName}, names...) {
		m, err := vision.Stored(store, name)
		entry := Describe(store, name, m)
		if err != nil {
			entry.Problem = err.Error()
		} else if err := m.Close(); err != nil {
			return nil, err
		}
		entries = append(entries, entry)
	}
	return entries, nil
}

// Describe returns the entry of m, which was loaded under the given name, or failed to and is nil.
func Describe(store *models.Store, name string, m *models.Classifier) Entry {
	// A damaged choice marks no model, and a model outside the store has no path in it.
	inUse, _ := store.InUse()
	path, _ := store.Path(name)
	entry := Entry{Name: name, InUse: name == inUse, Path: path}
	if file, err := os.Stat(path); err == nil {
		entry.Date = file.ModTime().Format(time.DateOnly)
	}
	if m != nil {
		info, raster := m.Info(), m.Raster()
		entry.Info, entry.Bytes, entry.Numbers = &info, len(m.File()), m.InputSize()
		entry.Width, entry.Height = raster.Width, raster.Height
		motions, _ := vision.Motions(info) // it was checked as it was loaded
		entry.Moving = slices.Sorted(maps.Keys(motions))
	}
	return entry
}

// Use makes a stored or the built-in model the one in use, if it loads. A running server follows.
func Use(store *models.Store, name string) (Entry, error) {
	m, err := vision.Stored(store, name)
	if err != nil {
		return Entry{}, err
	}
	defer m.Close()
	if err := store.Use(name); err != nil {
		return Entry{}, err
	}
	return Describe(store, name, m), nil
}
