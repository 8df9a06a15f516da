package perceive

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"

	"golang.org/x/sys/cpu"

	"github.com/handplay/handplay/models"
	"github.com/handplay/handplay/vision/internal/hands"
)

const networksHint = "scripts/run makes the networks, and HANDPLAY_NETWORKS names their folder"

// Networks are the built-in hand networks, and a folder with MediaPipe's for the face and the body.
// Each is loaded when it is first needed. It is safe for concurrent use.
type Networks struct {
	dir   string
	exact bool

	mu     sync.Mutex
	loaded map[string]*models.Network
}

// Open finds the networks in dir, else in $HANDPLAY_NETWORKS, else in share/handplay/networks beside
// the program's own folder. If exact is true, no frame is read with less than the [Exact] budget.
func Open(dir string, exact bool) (*Networks, error) {
	if _, err := models.Runtime(); err != nil {
		return nil, err
	}
	if dir = cmp.Or(dir, os.Getenv("HANDPLAY_NETWORKS")); dir == "" {
		program, err := os.Executable()
		if err == nil {
			program, err = filepath.EvalSymlinks(program)
		}
		if err != nil {
			return nil, fmt.Errorf("finding the networks: %w (%s)", err, networksHint)
		}
		dir = filepath.Join(filepath.Dir(program), "..", "share", "handplay", "networks")
	}
	if _, err := os.Stat(filepath.Join(dir, "face.onnx")); err != nil {
		return nil, fmt.Errorf("%s: the networks are not there (%s)", dir, networksHint)
	}
	return &Networks{dir: dir, exact: exact, loaded: map[string]*models.Network{}}, nil
}

// pair returns a detector and the landmark network that follows it.
func (n *Networks) pair(detector, landmarks string) (pair [2]*models.Network, err error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	for i, name := range [...]string{detector, landmarks} {
		if pair[i] = n.loaded[name]; pair[i] != nil {
			continue
		}
		path := filepath.Join(n.dir, name+".onnx")
		data, err := n.read(name)
		if err != nil {
			return pair, fmt.Errorf("%w (%s)", err, networksHint)
		}
		if pair[i], err = models.NewNetwork(data); err != nil {
			return pair, fmt.Errorf("%s: %w (delete it: %s)", path, err, networksHint)
		}
		n.loaded[name] = pair[i]
	}
	return pair, nil
}

func (n *Networks) read(name string) ([]byte, error) {
	if data, err := hands.Networks.ReadFile(name + ".onnx"); err == nil {
		return data, nil
	}
	return os.ReadFile(filepath.Join(n.dir, name+".onnx"))
}

// handNetwork names the hand landmark network for a budget. The eight-bit one is faster only on a
// processor with vector instructions that multiply and add bytes.
func (n *Networks) handNetwork(budget Budget) string {
	if !n.exact && budget < Exact && (cpu.X86.HasAVX2 || cpu.ARM64.HasASIMDDP) {
		return "hand-int8"
	}
	return "hand"
}

// Fingerprint is the same for two sets of networks only if they find the same landmarks: it covers
// their files, and whether eight-bit arithmetic is used.
func (n *Networks) Fingerprint() (string, error) {
	hash := sha256.New()
	for _, name := range []string{"palm", "hand", n.handNetwork(Live), "face", "body"} {
		data, err := n.read(name)
		if err != nil {
			return "", err
		}
		hash.Write(data)
	}
	return hex.EncodeToString(hash.Sum(nil)[:8]), nil
}

// Spent returns how long each network has run, by the name of its file.
func (n *Networks) Spent() map[string]time.Duration {
	n.mu.Lock()
	defer n.mu.Unlock()
	spent := map[string]time.Duration{}
	for name, network := range n.loaded {
		spent[name] = network.Spent()
	}
	return spent
}

// Close frees the networks. Nothing may be reading a frame.
func (n *Networks) Close() error {
	n.mu.Lock()
	defer n.mu.Unlock()
	var errs []error
	for _, network := range n.loaded {
		errs = append(errs, network.Close())
	}
	clear(n.loaded)
	return errors.Join(errs...)
}
