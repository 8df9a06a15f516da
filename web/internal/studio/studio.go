// Package studio serves the owner's routes: listing and swapping models, and teaching gestures from
// the browser. It records, trains and measures with the code that the commands use. Whoever mounts
// it must guard it.
package studio

import (
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"sync"

	"github.com/handplay/handplay/internal/modelstore"
	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/models"
	"github.com/handplay/handplay/web/internal/httpjson"
)

// Patterns are those of [http.ServeMux] under which a Studio answers.
var Patterns = []string{"/v1/models", "/v1/models/", "/v1/studio/"}

// Options configure a Studio.
type Options struct {
	// DataDir holds the recorded examples, and the landmarks that training caches.
	DataDir string
	// Models returns what keeps the arcade's recogniser on the model in use. It may wait for it to load.
	Models func() (*modelstore.Follower, error)
}

// A Studio is an [http.Handler] that must be closed. It has one owner, and so one camera and one
// training run at a time.
type Studio struct {
	mux         *http.ServeMux
	options     Options
	examplesDir examplesDir
	camera      camera
	training    training
	undos       undos
	correcting  sync.Mutex // the file of corrections
}

// New returns a studio, which loads nothing until it is used.
func New(o Options) *Studio {
	s := &Studio{mux: http.NewServeMux(), options: o, examplesDir: examplesDir(filepath.Join(o.DataDir, "examples"))}
	s.handle("GET /v1/models", s.listModels)
	s.handle("POST /v1/models/{name}/use", s.useModel)
	s.handle("DELETE /v1/models/{name}", s.deleteModel)
	s.handle("GET /v1/studio/models", listModelNames)
	s.handle("POST /v1/studio/undo/{id}", s.undoDeletion)
	s.handle("GET /v1/studio/examples", s.listExamples)
	s.mux.HandleFunc("GET /v1/studio/examples/{label}/{file}", s.showExample)
	s.handle("DELETE /v1/studio/examples/{label}/{file}", s.deleteExamples)
	s.handle("PATCH /v1/studio/examples/{label}/{file}", s.correctExample)
	s.handle("GET /v1/studio/review", s.reviewExamples)
	s.handle("DELETE /v1/studio/examples/{label}", s.deleteExamples)
	s.handle("POST /v1/studio/takes", s.beginTake)
	s.handle("POST /v1/studio/frames", s.readFrame)
	s.handle("GET /v1/studio/training", s.showTraining)
	s.handle("POST /v1/studio/training", s.startTraining)
	s.handle("DELETE /v1/studio/training", s.stopTraining)
	return s
}

// handle serves a route whose answer is JSON.
func (s *Studio) handle(pattern string, answer func(*http.Request, *modelstore.Follower) (any, error)) {
	s.mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		var v any
		follower, err := s.options.Models()
		if err == nil {
			v, err = answer(r, follower)
		}
		if err != nil {
			httpjson.Error(w, err)
			return
		}
		httpjson.JSON(w, v)
	})
}

func (s *Studio) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.mux.ServeHTTP(w, r) }

// Close stops any training, which then stores nothing, and frees the studio's recogniser.
func (s *Studio) Close() {
	s.training.close()
	s.camera.close()
}

func (s *Studio) listModels(_ *http.Request, follower *modelstore.Follower) (any, error) {
	return describeModels(follower)
}

// listModelNames loads no model, so the page can ask often.
func listModelNames(_ *http.Request, follower *modelstore.Follower) (any, error) {
	names, err := follower.Store().Names()
	return map[string]any{"names": append([]string{models.BuiltinName}, names...), "current": follower.Current()}, err
}

func describeModels(follower *modelstore.Follower) (map[string]any, error) {
	entries, err := modelstore.List(follower.Store())
	return map[string]any{"models": entries, "current": follower.Current()}, err
}

func (s *Studio) deleteModel(r *http.Request, follower *modelstore.Follower) (any, error) {
	store, name := follower.Store(), r.PathValue("name")
	if name == models.BuiltinName {
		return nil, protocol.Errorf(protocol.BadModel, "the built-in model cannot be deleted")
	}
	path, err := store.Path(name)
	if err != nil {
		return nil, modelError(err)
	}
	file, err := os.ReadFile(path)
	if err == nil {
		err = store.Remove(name)
	}
	if err != nil {
		return nil, modelError(err)
	}
	answer, err := describeModels(follower)
	answer["undo"] = s.undos.add(func() error {
		if err := store.Add(name, file); err != nil {
			return modelError(err)
		}
		return nil
	})
	return answer, err
}

func (s *Studio) useModel(r *http.Request, follower *modelstore.Follower) (any, error) {
	if err := follower.Use(r.PathValue("name")); err != nil {
		return nil, modelError(err)
	}
	return s.listModels(r, follower)
}

func modelError(err error) error {
	if errors.Is(err, models.ErrNoModel) {
		return protocol.Errorf(protocol.NotFound, "%v", err)
	}
	return protocol.Errorf(protocol.BadModel, "%v", err)
}
