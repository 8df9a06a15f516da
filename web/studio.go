package web

import (
	"github.com/handplay/handplay/internal/modelstore"
	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/web/internal/studio"
)

// routeStudio serves the owner's routes, behind the token.
func (s *Server) routeStudio() {
	s.studio = studio.New(studio.Options{DataDir: s.options.DataDir, Models: s.follower})
	for _, pattern := range studio.Patterns {
		s.guard(pattern, s.studio)
	}
}

// follower waits for the networks to load.
func (s *Server) follower() (*modelstore.Follower, error) {
	if s.options.Models == nil || s.options.DataDir == "" {
		return nil, protocol.Errorf(protocol.Unavailable, "this server keeps no models")
	}
	loaded, err := s.recognition()
	if err != nil {
		return nil, err
	}
	return loaded.models, nil
}
