package modelstore

import (
	"errors"
	"sync"

	"github.com/handplay/handplay/models"
	"github.com/handplay/handplay/vision"
)

// A Cache keeps a recogniser for each stored model that has been asked for. It is safe for concurrent use.
type Cache struct {
	store *models.Store
	base  *vision.Recognizer

	mu     sync.Mutex
	byName map[string]cached
}

type cached struct {
	*vision.Recognizer
	revision models.Revision
}

// NewCache returns an empty Cache, whose recognisers will share the networks of base.
func NewCache(store *models.Store, base *vision.Recognizer) *Cache {
	return &Cache{store: store, base: base, byName: map[string]cached{}}
}

// Get returns the recogniser of a stored or the built-in model. The name is never taken for a file's.
func (c *Cache) Get(name string) (*vision.Recognizer, error) {
	revision, err := c.store.Revision(name)
	if err != nil {
		return nil, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	entry, known := c.byName[name]
	if known && entry.revision == revision {
		return entry.Recognizer, nil
	}
	m, err := vision.Stored(c.store, name)
	if err != nil {
		return nil, err
	}
	if known {
		err = entry.Use(m)
	} else {
		entry.Recognizer, err = c.base.With(m)
	}
	if err != nil {
		return nil, errors.Join(err, m.Close())
	}
	c.byName[name] = cached{entry.Recognizer, revision}
	return entry.Recognizer, nil
}

// Close frees the models. Nothing may be reading a frame.
func (c *Cache) Close() (err error) {
	for _, entry := range c.byName {
		err = errors.Join(err, entry.Close())
	}
	return err
}
