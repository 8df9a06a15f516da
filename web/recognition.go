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
	models     *modelstore.Follower // nil without Options.Models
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
	loaded := &recognition{recognizer: recognizer, pool: workers.NewPool(recognizer, workers.Options{Games: o.Games, MaxCameras: o.MaxCameras})}
	s.metrics.watch(loaded.pool)
	if o.Models != nil {
		loaded.models = modelstore.Follow(o.Models, recognizer, o.Log)
		s.background.Go(func() { loaded.models.Run(ctx) })
	}
	return loaded, nil
}

// workers waits for the networks to load.
func (s *Server) workers() (*workers.Pool, error) {
	loaded, err := s.recognition()
	if err != nil {
		return nil, err
	}
	return loaded.pool, nil
}
