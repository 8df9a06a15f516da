package studio

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/handplay/handplay/internal/ml/dataset"
	"github.com/handplay/handplay/internal/ml/eval"
	"github.com/handplay/handplay/internal/ml/label"
	"github.com/handplay/handplay/internal/ml/train"
	"github.com/handplay/handplay/internal/modelstore"
	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/models"
)

// seed is the default of `train`, so that both make the same model of the same examples.
const seed = 1

// A training is the latest run. It outlives the request that began it, and so a reload of the page.
type training struct {
	mu      sync.Mutex
	status  status
	cancel  context.CancelFunc
	done    chan struct{}
	refused bool // the server is stopping
}

// A status says how a run stands. Before the first it is zero.
type status struct {
	Running bool          `json:"running"`
	Name    string        `json:"name,omitempty"`
	Stage   string        `json:"stage,omitempty"`
	Done    int           `json:"done"` // of this stage
	Total   int           `json:"total"`
	Error   string        `json:"error,omitempty"`
	Clashes train.Clashes `json:"clashes,omitempty"` // the lessons that the error refuses
	Outcome *outcome      `json:"outcome,omitempty"`
}

// An outcome compares a new model with the one that it started from, on held-out examples.
type outcome struct {
	Base       string   `json:"base"`
	KeptAs     string   `json:"kept_as,omitempty"`   // the new name of the model that had this one's
	Truths     []string `json:"truths" zero:"true"`  // the matrices' rows
	Answers    []string `json:"answers" zero:"true"` // their columns
	Before     [][]int  `json:"before" zero:"true"`
	After      [][]int  `json:"after" zero:"true"`
	Optimistic []string `json:"flattered" zero:"true"`
	Moving     []string `json:"moving" zero:"true"` // the labels that were learnt as movements
	Retained   float64  `json:"retained"`           // the share of the mannequin's moves that are still read
	Unused     int      `json:"unused"`             // pictures that were unreadable or showed no hand
}

func (s *Studio) showTraining(*http.Request, *modelstore.Follower) (any, error) {
	s.training.mu.Lock()
	defer s.training.mu.Unlock()
	return s.training.status, nil
}

func (s *Studio) startTraining(r *http.Request, follower *modelstore.Follower) (any, error) {
	store, query := follower.Store(), r.URL.Query()
	name, base := query.Get("name"), cmp.Or(query.Get("base"), follower.Current(), models.BuiltinName)
	if err := models.CheckName(name); err != nil {
		return nil, protocol.Errorf(protocol.BadName, "%v", err)
	}
	if _, err := store.Path(base); err != nil && base != models.BuiltinName {
		return nil, modelError(err)
	}
	// Saving under that name would swap the arcade's model before the owner had tried the new one.
	if name == follower.Current() {
		return nil, protocol.Errorf(protocol.BadName, "%s is the model in use: give the new one another name", name)
	}
	if gestures, err := s.examplesDir.gestures(); err != nil {
		return nil, err
	} else if len(gestures) == 0 {
		return nil, protocol.Errorf(protocol.BadSettings, "there are no examples to learn from: record some first")
	}
	return s.training.start(name, func(ctx context.Context) (*outcome, error) {
		return s.train(ctx, s.trainer(store, query), name, base)
	})
}

func (s *Studio) stopTraining(r *http.Request, follower *modelstore.Follower) (any, error) {
	s.training.stop()
	return s.showTraining(r, follower)
}

func (s *Studio) trainer(store *models.Store, query url.Values) train.Trainer {
	replaced := strings.FieldsFunc(query.Get("replace"), func(r rune) bool { return r == ',' })
	return train.Trainer{Models: store, DataDir: s.options.DataDir, Seed: seed, Replace: replaced}
}

func (s *Studio) train(ctx context.Context, trainer train.Trainer, name, base string) (*outcome, error) {
	set, err := dataset.Open(ctx, []string{string(s.examplesDir)})
	if err != nil {
		return nil, err
	}
	defer set.Close()
	trainer.Progress = s.training.report
	result, err := trainer.Adapt(ctx, set.Items, base)
	if s.examplesDir.relative(result.Review); err != nil {
		return nil, err
	}
	o := compare(&result)
	o.Unused += len(set.Unreadable)
	o.KeptAs, err = trainer.Models.Save(name, result.Model)
	return o, err
}

func compare(r *train.Result) *outcome {
	o := &outcome{Base: r.Base, Optimistic: r.Optimistic, Moving: r.Moving, Retained: 1, Unused: len(r.Unreadable)}
	if r.Kept.Frames() > 0 {
		o.Retained = r.Kept.Accuracy().Value()
	}
	for _, n := range r.Handless {
		o.Unused += n
	}
	o.Answers = slices.Compact(slices.SortedFunc(slices.Values(slices.Concat(r.Current.Labels(), r.New.Labels())), label.Compare))
	o.Truths = slices.DeleteFunc(slices.Clone(o.Answers), func(label string) bool { return r.New.Recall(label).Of == 0 })
	matrix := func(c *eval.Confusion) (rows [][]int) {
		for _, truth := range o.Truths {
			row := make([]int, len(o.Answers))
			for i, answer := range o.Answers {
				row[i] = c.Count(truth, answer)
			}
			rows = append(rows, row)
		}
		return rows
	}
	o.Before, o.After = matrix(&r.Current), matrix(&r.New)
	return o
}

func (t *training) start(name string, work func(context.Context) (*outcome, error)) (status, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	switch {
	case t.refused:
		return status{}, errClosed
	case t.status.Running:
		return status{}, protocol.Errorf(protocol.TooFast, "%s is still being trained: wait for it, or stop it", t.status.Name)
	}
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan struct{})
	t.status, t.cancel, t.done = status{Running: true, Name: name, Stage: "Starting"}, cancel, done
	go func() {
		defer close(done)
		defer cancel()
		o, err := work(ctx)
		t.mu.Lock()
		defer t.mu.Unlock()
		switch {
		case errors.Is(err, context.Canceled):
			t.status = status{}
		case err != nil:
			t.status = status{Name: name, Error: err.Error()}
			t.status.Clashes, _ = errors.AsType[train.Clashes](err)
		default:
			t.status = status{Name: name, Outcome: o}
		}
	}()
	return t.status, nil
}

func (t *training) report(stage string, done, total int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.status.Stage, t.status.Done, t.status.Total = stage, done, total
}

// stop ends the run, if there is one, and waits for it.
func (t *training) stop() {
	t.mu.Lock()
	cancel, done := t.cancel, t.done
	t.mu.Unlock()
	if cancel != nil {
		cancel()
		<-done
	}
}

func (t *training) close() {
	t.mu.Lock()
	t.refused = true
	t.mu.Unlock()
	t.stop()
}
