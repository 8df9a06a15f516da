package cluster

import (
	"bytes"
	"errors"
	"io"
	"os"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/handplay/handplay/models"
)

// modelObject holds the file of the model in use, or nothing for the built-in one. Its description
// is the model's name.
const modelObject = "in-use"

// A modelVersion tells one state of the model in use from the next, here and in the cluster.
type modelVersion struct {
	local  models.Revision
	shared string // the object's NUID, which is new at each write
}

// shareModel passes a change of model on, from this node or to it. A node that has just started
// takes the cluster's model, if there is one.
func (t *term) shareModel() error {
	store, agreed := t.node.options.Models, &t.node.model
	info, err := t.model.GetInfo(t.ctx, modelObject)
	unset := errors.Is(err, jetstream.ErrObjectNotFound)
	if err != nil && !unset {
		return err
	}
	local, err := store.RevisionInUse()
	switch {
	case err == nil && unset && local.Name != models.BuiltinName, err == nil && agreed.local.Name != "" && local != agreed.local:
		return t.publishModel(local)
	case unset:
		agreed.local = local
	case info.NUID != agreed.shared:
		return t.fetchModel()
	}
	return err
}

func (t *term) publishModel(f models.Revision) (err error) {
	var data []byte
	if f.Path != "" {
		if data, err = os.ReadFile(f.Path); err != nil {
			return err
		}
	}
	info, err := t.model.Put(t.ctx, jetstream.ObjectMeta{Name: modelObject, Description: f.Name}, bytes.NewReader(data))
	if err == nil {
		t.node.model = modelVersion{f, info.NUID}
	}
	return err
}

func (t *term) fetchModel() error {
	object, err := t.model.Get(t.ctx, modelObject)
	if err != nil {
		return err
	}
	defer object.Close()
	info, err := object.Info()
	if err != nil {
		return err
	}
	store, name := t.node.options.Models, info.Description
	if name != models.BuiltinName {
		data, err := io.ReadAll(object)
		if err != nil {
			return err
		}
		if _, err := store.Save(name, data); err != nil {
			return err
		}
	}
	if err := store.Use(name); err != nil {
		return err
	}
	local, err := store.RevisionInUse()
	t.node.model = modelVersion{local, info.NUID}
	return err
}
