package web

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/handplay/handplay/internal/protocol"
	"github.com/handplay/handplay/vision/networks"
	"github.com/handplay/handplay/vision/perceive"
	"github.com/handplay/handplay/web/internal/httpjson"
)

// A networkFile is one of the networks with which a browser perceives.
type networkFile struct {
	data []byte
	etag string
}

// networkFiles returns functions that each read one file, when it is first asked for.
func networkFiles(set *networks.Set) map[string]func() (networkFile, error) {
	files := map[string]func() (networkFile, error){}
	for _, name := range perceive.NetworksFor(0) {
		files[name+".onnx"] = sync.OnceValues(func() (networkFile, error) {
			data, err := set.File(name)
			return networkFile{data, fmt.Sprintf(`"%.16x"`, sha256.Sum256(data))}, err
		})
	}
	return files
}

func (s *Server) network(w http.ResponseWriter, r *http.Request) {
	loaded, err := s.recognition()
	if err != nil {
		httpjson.Error(w, err)
		return
	}
	read := loaded.files[r.PathValue("file")]
	if read == nil {
		httpjson.Error(w, protocol.Errorf(protocol.NotFound, "there is no network %.32q", r.PathValue("file")))
		return
	}
	file, err := read()
	if err != nil {
		s.options.Log.Error("a network cannot be read", "error", err)
		httpjson.Error(w, protocol.Errorf(protocol.Unavailable, "the server cannot read that network (its log says why)"))
		return
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Cache-Control", "no-cache")
	w.Header().Set("ETag", file.etag)
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(file.data))
}
