package models

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/google/renameio/v2"
	"golang.org/x/sys/unix"
)

// BuiltinName stands for the model that comes with handplay. No stored model can have it.
const BuiltinName = "builtin"

// Errors of a Store, which it wraps with the model's name.
var (
	ErrNoModel = errors.New("no such model")
	ErrExists  = errors.New("a model of that name is already stored")
	ErrInUse   = errors.New("the model is in use")
)

const (
	extension     = ".onnx"
	choiceFile    = "in-use.json"
	choiceVersion = 1
	maxName       = 64 // characters
)

// A Store is a folder of gesture models, each a file NAME.onnx, and a note of which one is in use.
// Several processes may share one: every change is atomic, so a reader never sees half of it.
type Store struct{ dir string }

// NewStore returns the store in dir, which is made when something is first written.
func NewStore(dir string) *Store { return &Store{dir} }

var namePattern = regexp.MustCompile(`^[\pL\pN]([\pL\pM\pN_. -]*[\pL\pM\pN_])?$`)

// CheckName says what is wrong with name as the name of a new model, if anything.
func CheckName(name string) error {
	switch {
	case strings.EqualFold(name, BuiltinName):
		return fmt.Errorf("%q is the model that comes with handplay: choose another name", name)
	case !namePattern.MatchString(name):
		return fmt.Errorf("%q cannot name a model: use letters and digits, with spaces, dots, - or _ between them", name)
	case len([]rune(name)) > maxName:
		return fmt.Errorf("a model's name has at most %d characters", maxName)
	}
	return nil
}

// Names returns the names of the stored models, sorted.
func (s *Store) Names() ([]string, error) {
	entries, err := os.ReadDir(s.dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var names []string
	for _, entry := range entries {
		if name, ok := strings.CutSuffix(entry.Name(), extension); ok && !entry.IsDir() && CheckName(name) == nil {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names, nil
}

// Path returns the file of a stored model, or ErrNoModel.
func (s *Store) Path(name string) (string, error) {
	if CheckName(name) == nil {
		if _, err := os.Lstat(s.file(name)); !errors.Is(err, fs.ErrNotExist) {
			return s.file(name), err
		}
	}
	return "", fmt.Errorf("%s: %w", name, ErrNoModel)
}

// A Revision identifies one state of a model. Two differ if the name or the file has changed.
type Revision struct {
	Name string
	Path string // empty for the built-in model

	size, modified int64
}

// Revision returns the present state of a stored or the built-in model, or ErrNoModel.
func (s *Store) Revision(name string) (r Revision, err error) {
	if r.Name = name; name == BuiltinName {
		return r, nil
	}
	if r.Path, err = s.Path(name); err != nil {
		return r, err
	}
	info, err := os.Stat(r.Path)
	if err == nil {
		r.size, r.modified = info.Size(), info.ModTime().UnixNano()
	}
	return r, err
}

// RevisionInUse is Revision for the model in use.
func (s *Store) RevisionInUse() (Revision, error) {
	name, err := s.InUse()
	if err != nil {
		return Revision{}, err
	}
	return s.Revision(name)
}

// Add stores the contents of a model's file under a name that is free, or returns ErrExists.
func (s *Store) Add(name string, data []byte) error {
	if err := checkLoadable(name, data); err != nil {
		return err
	}
	return s.change(func() error {
		if _, err := s.Path(name); err == nil {
			return fmt.Errorf("%s: %w", name, ErrExists)
		}
		return renameio.WriteFile(s.file(name), data, 0o644)
	})
}

// Save stores the contents of a model's file under any name. A different model that had the name
// is not lost: it gets the name kept, such as NAME.1. If the name is in use, it stays so.
func (s *Store) Save(name string, data []byte) (kept string, err error) {
	if err := checkLoadable(name, data); err != nil {
		return "", err
	}
	err = s.change(func() error {
		old, err := os.ReadFile(s.file(name))
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return err
		case bytes.Equal(old, data):
			return nil
		default:
			kept = s.freeName(name)
			info, err := os.Stat(s.file(name))
			if err = cmp.Or(err, renameio.WriteFile(s.file(kept), old, 0o644)); err != nil {
				return err
			}
			_ = os.Chtimes(s.file(kept), info.ModTime(), info.ModTime()) // its date is only shown
		}
		return renameio.WriteFile(s.file(name), data, 0o644)
	})
	return kept, err
}

// freeName returns the first free name of the form NAME.1, NAME.2 and so on.
func (s *Store) freeName(name string) string {
	for n := 1; ; n++ {
		suffix, stem := fmt.Sprintf(".%d", n), []rune(name)
		freeName := string(stem[:min(len(stem), maxName-len(suffix))]) + suffix
		if _, err := s.Path(freeName); err != nil {
			return freeName
		}
	}
}

// checkLoadable keeps out of the store what could not be loaded from it.
func checkLoadable(name string, data []byte) error {
	if err := CheckName(name); err != nil {
		return err
	}
	c, err := NewClassifier(data)
	if err != nil {
		return err
	}
	return c.Close()
}

// Remove deletes a stored model. It returns ErrInUse for the one in use.
func (s *Store) Remove(name string) error {
	return s.change(func() error {
		path, err := s.Path(name)
		if err != nil {
			return err
		}
		current, err := s.InUse()
		if err != nil {
			return err
		}
		// Where the file system ignores case, two spellings are one file.
		if used, err := s.Path(current); err == nil && sameFile(path, used) {
			return fmt.Errorf("%s: %w", name, ErrInUse)
		}
		return os.Remove(path)
	})
}

func sameFile(a, b string) bool {
	first, firstErr := os.Lstat(a)
	second, err := os.Lstat(b)
	return firstErr == nil && err == nil && os.SameFile(first, second)
}

// choice is the contents of choiceFile.
type choice struct {
	Version int    `json:"version"`
	Model   string `json:"model"`
}

// InUse returns the name of the model in use, which is BuiltinName until another is chosen.
func (s *Store) InUse() (string, error) {
	path := filepath.Join(s.dir, choiceFile)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return BuiltinName, nil
	} else if err != nil {
		return "", err
	}
	var c choice
	if err := json.Unmarshal(data, &c); err != nil || c.Version < 1 || c.Model == "" {
		return "", fmt.Errorf("%s is damaged: choose the model to use again", path)
	}
	if c.Version > choiceVersion {
		return "", fmt.Errorf("%s was written by a newer handplay: upgrade, or choose the model to use again", path)
	}
	return c.Model, nil
}

// Use notes that a stored model, or BuiltinName, is the one in use. It does not load the model.
func (s *Store) Use(name string) error {
	data, err := json.Marshal(choice{choiceVersion, name})
	if err != nil {
		return err
	}
	return s.change(func() error {
		if _, err := s.Path(name); err != nil && name != BuiltinName {
			return err
		}
		return renameio.WriteFile(filepath.Join(s.dir, choiceFile), append(data, '\n'), 0o644)
	})
}

func (s *Store) file(name string) string { return filepath.Join(s.dir, name+extension) }

// change runs edit while no other process or goroutine is changing the store.
func (s *Store) change(edit func() error) error {
	if err := os.MkdirAll(s.dir, 0o755); err != nil {
		return err
	}
	lock, err := os.OpenFile(filepath.Join(s.dir, ".lock"), os.O_RDWR|os.O_CREATE, 0o644)
	if err != nil {
		return err
	}
	defer lock.Close()
	if err := unix.Flock(int(lock.Fd()), unix.LOCK_EX); err != nil {
		return fmt.Errorf("locking %s: %w", s.dir, err)
	}
	return edit()
}
