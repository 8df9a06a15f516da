package studio

import (
	"cmp"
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
	"github.com/handplay/handplay/models"
)

// reviewExamples says what training would make of the examples.
func (s *Studio) reviewExamples(r *http.Request, follower *modelstore.Follower) (any, error) {
	set, err := dataset.Open(r.Context(), []string{string(s.examplesDir)})
	if err != nil {
		return train.Review{}, nil // there are no examples, or training will name the cause
	}
	defer set.Close()
	review, err := s.trainer(follower.Store(), r.URL.Query()).Check(r.Context(), set.Items, cmp.Or(follower.Current(), models.BuiltinName))
	if err != nil {
		return nil, protocol.Errorf(protocol.BadSettings, "%v", err)
	}
	return s.examplesDir.relative(review), nil
}

// relative names a review's files as LABEL/FILE.
func (a examplesDir) relative(r train.Review) train.Review {
	shorten := func(files []string) {
		for i, file := range files {
			files[i] = filepath.ToSlash(strings.TrimPrefix(file, string(a)+string(filepath.Separator)))
		}
	}
	shorten(r.Doubtful)
	for _, c := range r.Clashes {
		shorten(c.Files)
	}
	return r
}

// corrections returns those of the examples, which the commands read too.
func (a examplesDir) corrections() ([]dataset.Correction, error) {
	path := filepath.Join(string(a), dataset.CorrectionsFile)
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return dataset.ReadCorrections(path)
}

// correctExample gives an example the label that the request names, or none to take that back. The picture stays where it is.
func (s *Studio) correctExample(r *http.Request, follower *modelstore.Follower) (any, error) {
	if _, err := s.examplesDir.find(r); err != nil {
		return nil, err
	}
	s.correcting.Lock()
	defer s.correcting.Unlock()
	all, err := s.examplesDir.corrections()
	if err != nil {
		return nil, err
	}
	c := dataset.Correction{File: r.PathValue("label") + "/" + r.PathValue("file")}
	all = slices.DeleteFunc(all, func(old dataset.Correction) bool { return old.File == c.File })
	if name := r.URL.Query().Get("label"); name != "" {
		if c.Label, err = label.Normalize(name); err != nil {
			return nil, protocol.Errorf(protocol.BadName, "%v", err)
		}
		all = append(all, c)
	}
	if err := renameio.WriteFile(filepath.Join(string(s.examplesDir), dataset.CorrectionsFile), []byte(dataset.FormatCorrections(all)), 0o600); err != nil {
		return nil, err
	}
	return s.listExamples(r, follower)
}
