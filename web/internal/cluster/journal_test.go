package cluster

import (
	"fmt"
	"testing"

	natsd "github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go/jetstream"
)

func TestBothOfTheServersWrongSequenceErrorsAreConflicts(t *testing.T) {
	for code, want := range map[natsd.ErrorIdentifier]bool{
		natsd.JSStreamWrongLastSequenceErrF: true, natsd.JSStreamWrongLastSequenceConstantErr: true, natsd.JSStreamNotFoundErr: false,
	} {
		if err := fmt.Errorf("nats: %w", &jetstream.APIError{ErrorCode: jetstream.ErrorCode(code)}); isConflict(err) != want {
			t.Errorf("code %d: want %v", code, want)
		}
	}
}
