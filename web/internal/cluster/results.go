package cluster

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/google/renameio/v2"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/handplay/handplay/internal/records"
)

const (
	bookmarkFile    = "cluster.json"
	bookmarkVersion = 1
	maxBatch        = 256
)

// publishResult adds a match to the cluster's results, unless it is already there.
func (t *term) publishResult(m records.Match) error {
	var data bytes.Buffer
	packer := gzip.NewWriter(&data)
	if err := errors.Join(json.NewEncoder(packer).Encode(m), packer.Close()); err != nil {
		return err
	}
	subject := resultSubject + m.ID + strings.Repeat("-", m.Renamed)
	_, err := t.node.js.Publish(t.ctx, subject, data.Bytes(), jetstream.WithExpectLastSequencePerSubject(0))
	switch {
	case errors.Is(err, nats.ErrMaxPayload) && m.Transcript != nil:
		m.Transcript = nil // only the node that ran it will be able to replay it
		return t.publishResult(m)
	case isConflict(err):
		return nil
	}
	return err
}

// A bookmark says how far a data folder has got in the results. Starting from the first again would
// double nothing, but would bring back the records that its user has deleted.
type bookmark struct {
	Version  int       `json:"version"`
	Stream   time.Time `json:"stream_created"`
	Sequence uint64    `json:"sequence"`
}

// copyResults saves the cluster's results in this node's records as they come, until that fails.
func (t *term) copyResults() error {
	path := filepath.Join(t.node.options.DataDir, bookmarkFile)
	mark := bookmark{Version: bookmarkVersion, Stream: t.results.CachedInfo().Created}
	var kept bookmark
	if data, err := os.ReadFile(path); err == nil && json.Unmarshal(data, &kept) == nil && kept.Version == mark.Version && kept.Stream.Equal(mark.Stream) {
		mark = kept
	}
	consumer, err := t.results.OrderedConsumer(t.ctx, jetstream.OrderedConsumerConfig{
		DeliverPolicy: jetstream.DeliverByStartSequencePolicy, OptStartSeq: mark.Sequence + 1, MaxResetAttempts: 1,
	})
	if err != nil {
		return err
	}
	messages, err := consumer.Messages()
	if err != nil {
		return err
	}
	defer messages.Stop()

	for {
		var batch []records.Match
		if batch, mark.Sequence, err = t.nextResults(messages); err != nil {
			return err
		}
		if err := t.node.options.Records.Save(t.ctx, batch...); err != nil {
			return err
		}
		data, _ := json.Marshal(mark) // plain fields
		if err := renameio.WriteFile(path, data, 0o600); err != nil {
			return err
		}
	}
}

// nextResults waits for a result, and returns it with those right behind it.
func (t *term) nextResults(messages jetstream.MessagesContext) (batch []records.Match, sequence uint64, err error) {
	for {
		message, err := messages.Next(jetstream.NextContext(t.ctx))
		if err != nil {
			return nil, 0, err
		}
		meta, err := message.Metadata()
		if err != nil {
			return nil, 0, err
		}
		var m records.Match
		unpacker, err := gzip.NewReader(bytes.NewReader(message.Data()))
		if err == nil {
			err = json.NewDecoder(unpacker).Decode(&m)
		}
		if err == nil {
			batch = append(batch, m)
		} else {
			t.node.log.Error("skipped a damaged result", "sequence", meta.Sequence.Stream, "error", err)
		}
		if len(batch) == maxBatch || meta.NumPending == 0 && len(batch) > 0 {
			return batch, meta.Sequence.Stream, nil
		}
	}
}
