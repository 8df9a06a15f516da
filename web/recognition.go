package web

import (
	"context"

	"github.com/handplay/handplay/internal/modelstore"
	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/web/internal/workers"
)

// recognition is the part of a server that needs the networks.
type recognition struct {
	recognizer *vision.Recognizer
	pool       *workers.Pool
	models     *modelstore.Follower // nil without Options.Models, as is named
	named      *modelstore.Cache
	files      map[string]func() (networkFile, error) // by the name in its URL
}

// openRecognition loads the networks. What it starts runs until ctx is done.
func (s *Server) openRecognition(ctx context.Context) (*recognition, error) {
	o := s.options
	if o.Recognizer == nil {
		return nil, protocol.Errorf(protocol.Unavailable, "this server recognises nothing: use the buttons")
	}
	recognizer, err := o.Recognizer()
	if err != nil {
		o.Log.Error("recognition is off, and only buttons work", "error", err)
		return nil, protocol.Errorf(protocol.Unavailable, "the server could not load its networks (its log says why): use the buttons")
	}
	loaded := &recognition{recognizer: recognizer, files: networkFiles(recognizer.Networks())}
	if o.Models != nil {
		loaded.models, loaded.named = modelstore.Follow(o.Models, recognizer, o.Log), modelstore.NewCache(o.Models, recognizer)
		s.background.Go(func() { loaded.models.Run(ctx) })
	}
	loaded.pool = workers.NewPool(recognizer, workers.Options{Games: o.Games, Models: loaded.named, MaxCameras: o.MaxCameras})
	s.metrics.watch(loaded.pool)
	return loaded, nil
}

func (r *recognition) close() {
	r.pool.Close()
	if r.named != nil {
		r.named.Close()
	}
	r.recognizer.Close()
}

// workers waits for the networks to load.
func (s *Server) workers() (*workers.Pool, error) {
	loaded, err := s.recognition()
	if err != nil {
		return nil, err
	}
	return loaded.pool, nil
}
