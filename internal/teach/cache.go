package teach

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"encoding/hex"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"

	"github.com/handplay/handplay/internal/home"
)

// cacheVersion must change with whatever changes landmarks: the networks, the search for hands and
// arms, the mannequin, or how pictures are varied.
const cacheVersion = "landmarks-1"

// cached returns what compute returns, from the data folder if it has been computed for this key before. A
// cache that cannot be read or written only costs time.
func cached[T any](key []byte, compute func() (T, error)) (T, error) {
	dir, err := home.Dir()
	if err != nil {
		return compute()
	}
	sum := sha256.Sum256(key)
	path := filepath.Join(dir, "cache", cacheVersion, hex.EncodeToString(sum[:16]))
	if data, err := os.ReadFile(path); err == nil {
		var value T
		if gob.NewDecoder(bytes.NewReader(data)).Decode(&value) == nil {
			return value, nil
		}
	}
	value, err := compute()
	var data bytes.Buffer
	if err == nil && gob.NewEncoder(&data).Encode(value) == nil && os.MkdirAll(filepath.Dir(path), 0o700) == nil {
		_ = renameio.WriteFile(path, data.Bytes(), 0o600)
	}
	return value, err
}
