package cluster

import (
	"context"
	"errors"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/handplay/handplay/web/internal/room"
)

// Every name carries the version of what is stored or sent under it.
const (
	nodeSubject   = "handplay.v1.node."   // + a term: requests and notices
	roomSubject   = "handplay.v1.room."   // + a room: its journal
	resultSubject = "handplay.v1.result." // + a match

	roomsStream   = "handplay_v1_rooms"
	resultsStream = "handplay_v1_results"
	leasesBucket  = "handplay_v1_leases"
	modelBucket   = "handplay_v1_model"
)

// journalAge clears away the journals of rooms that nobody came back to after a crash. It is
// longer than a party is kept.
const journalAge = room.PartyLife + 24*time.Hour

// storage is what the cluster keeps in JetStream.
type storage struct {
	rooms, results jetstream.Stream
	leases         jetstream.KeyValue
	model          jetstream.ObjectStore
}

// openStorage makes only what is missing, so that an operator's changes to the rest stand.
func openStorage(ctx context.Context, js jetstream.JetStream, replicas int) (s storage, err error) {
	stream := func(config jetstream.StreamConfig) (jetstream.Stream, error) {
		found, err := js.Stream(ctx, config.Name)
		if errors.Is(err, jetstream.ErrStreamNotFound) {
			config.Replicas = replicas
			return js.CreateStream(ctx, config)
		}
		return found, err
	}
	if s.rooms, err = stream(jetstream.StreamConfig{Name: roomsStream, Subjects: []string{roomSubject + "*"}, AllowRollup: true, MaxAge: journalAge}); err != nil {
		return s, err
	}
	if s.results, err = stream(jetstream.StreamConfig{Name: resultsStream, Subjects: []string{resultSubject + "*"}}); err != nil {
		return s, err
	}
	if s.leases, err = js.KeyValue(ctx, leasesBucket); errors.Is(err, jetstream.ErrBucketNotFound) {
		// The TTL only tidies up: it is nodes that revoke a lease.
		s.leases, err = js.CreateKeyValue(ctx, jetstream.KeyValueConfig{Bucket: leasesBucket, TTL: time.Minute, Replicas: replicas})
	}
	if err != nil {
		return s, err
	}
	if s.model, err = js.ObjectStore(ctx, modelBucket); errors.Is(err, jetstream.ErrBucketNotFound) {
		s.model, err = js.CreateObjectStore(ctx, jetstream.ObjectStoreConfig{Bucket: modelBucket, Replicas: replicas})
	}
	return s, err
}
