package studio

import (
	"errors"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/renameio/v2"

	"github.com/handplay/handplay/internal/ml/dataset"
	"github.com/handplay/handplay/internal/ml/label"
	"github.com/handplay/handplay/internal/ml/train"
	"github.com/handplay/handplay/internal/modelstore"
	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/web/internal/httpjson"
)

// thumbnailSide suits a tile of the page on a dense screen.
const thumbnailSide = 240

// An examplesDir is the folder of examples. It is plain files, so `record` and `train` can use it too.
type examplesDir string

// A labelExamples is one label's examples.
type labelExamples struct {
	Label string   `json:"label"`
	Files []string `json:"files"` // the newest first
	// Corrected has the label of each file that was given another, or "exclude".
	Corrected map[string]string `json:"corrected,omitempty"`
}

func (a examplesDir) gestures() ([]labelExamples, error) {
	folders, err := os.ReadDir(string(a))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	corrections, err := a.corrections()
	if err != nil {
		return nil, err
	}
	gestures := []labelExamples{}
	for _, folder := range folders {
		if !folder.IsDir() || strings.HasPrefix(folder.Name(), ".") {
			continue
		}
		files, err := a.pictures(folder.Name())
		if err != nil {
			return nil, err
		}
		g := labelExamples{folder.Name(), files, map[string]string{}}
		for _, c := range corrections {
			if file, ok := strings.CutPrefix(c.File, g.Label+"/"); ok {
				g.Corrected[file] = c.Label
			}
		}
		if len(files) > 0 {
			gestures = append(gestures, g)
		}
	}
	slices.SortFunc(gestures, func(a, b labelExamples) int { return label.Compare(a.Label, b.Label) })
	return gestures, nil
}

func (a examplesDir) pictures(label string) (names []string, err error) {
	files, err := os.ReadDir(filepath.Join(string(a), label))
	for _, file := range slices.Backward(files) {
		if file.Type().IsRegular() && frame.IsPicture(file.Name()) && !strings.HasPrefix(file.Name(), ".") {
			names = append(names, file.Name())
		}
	}
	return names, err
}

// find returns the paths of the pictures that a request names: one, or all of a label's. Only
// names that the folder itself lists become paths.
func (a examplesDir) find(r *http.Request) (paths []string, err error) {
	gestures, err := a.gestures()
	if err != nil {
		return nil, err
	}
	for _, g := range gestures {
		for _, file := range g.Files {
			if wanted := r.PathValue("file"); g.Label == r.PathValue("label") && (wanted == "" || wanted == file) {
				paths = append(paths, filepath.Join(string(a), g.Label, file))
			}
		}
	}
	if len(paths) == 0 {
		return nil, protocol.Errorf(protocol.NotFound, "there is no such example")
	}
	return paths, nil
}

func (s *Studio) listExamples(*http.Request, *modelstore.Follower) (any, error) {
	gestures, err := s.examplesDir.gestures()
	return map[string]any{"examples": gestures}, err
}

// deleteExamples deletes pictures, and the landmarks that training has cached for them.
func (s *Studio) deleteExamples(r *http.Request, _ *modelstore.Follower) (any, error) {
	paths, err := s.examplesDir.find(r)
	if err != nil {
		return nil, err
	}
	deleted := map[string][]byte{}
	for _, path := range paths {
		if deleted[path], err = s.deletePicture(path); err != nil {
			delete(deleted, path)
			return nil, errors.Join(err, restorePictures(deleted))
		}
	}
	if err := s.examplesDir.deleteTiming(paths, deleted); err != nil {
		return nil, errors.Join(err, restorePictures(deleted))
	}
	_ = os.Remove(filepath.Dir(paths[0])) // succeeds only if it is now empty
	gestures, err := s.examplesDir.gestures()
	return map[string]any{"examples": gestures, "undo": s.undos.add(func() error { return restorePictures(deleted) })}, err
}

func (s *Studio) deletePicture(path string) (contents []byte, err error) {
	if contents, err = os.ReadFile(path); err != nil {
		return nil, err
	}
	var f frame.Frame
	if f.Decode(contents) == nil { // a damaged picture was never cached
		if err := train.Uncache(s.options.DataDir, &f); err != nil {
			return nil, err
		}
	}
	return contents, os.Remove(path)
}

// deleteTiming deletes the timing files of the takes that the deleted pictures were the last of.
func (a examplesDir) deleteTiming(pictures []string, deleted map[string][]byte) error {
	folder := filepath.Dir(pictures[0])
	left, err := a.pictures(filepath.Base(folder))
	if err != nil {
		return err
	}
	takes := map[string]bool{"": true}
	for _, name := range left {
		takes[dataset.TakeOf(name)] = true
	}
	for _, picture := range pictures {
		if takes[dataset.TakeOf(picture)] {
			continue
		}
		takes[dataset.TakeOf(picture)] = true
		for _, path := range dataset.TimingFiles(picture) {
			contents, err := os.ReadFile(path)
			if err != nil {
				return err
			}
			deleted[path] = contents
			if err := os.Remove(path); err != nil {
				return err
			}
		}
	}
	return nil
}

func restorePictures(pictures map[string][]byte) error {
	for path, contents := range pictures {
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return err
		}
		if err := renameio.WriteFile(path, contents, 0o600); err != nil {
			return err
		}
	}
	return nil
}

func (s *Studio) showExample(w http.ResponseWriter, r *http.Request) {
	var picture []byte
	_, err := s.options.Models()
	if err == nil {
		picture, err = s.examplesDir.thumbnail(r)
	}
	if err != nil {
		httpjson.Error(w, err)
		return
	}
	w.Header().Set("Content-Type", "image/jpeg")
	w.Header().Set("Cache-Control", "no-store") // these are pictures of somebody
	_, _ = w.Write(picture)                     // fails only when the client has gone
}

func (a examplesDir) thumbnail(r *http.Request) ([]byte, error) {
	paths, err := a.find(r)
	if err != nil {
		return nil, err
	}
	f, err := frame.Load(paths[0])
	if err != nil {
		return nil, protocol.Errorf(protocol.BadFrame, "%v", err)
	}
	return f.Shrunk(thumbnailSide).JPEG(80)
}
