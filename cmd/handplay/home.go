package main

import (
	"github.com/handplay/handplay/internal/modelstore"
	"github.com/handplay/handplay/internal/home"
	"github.com/handplay/handplay/models"
	"github.com/handplay/handplay/vision"
)

// userStore returns the model store in the user's data folder.
func userStore() (*models.Store, error) {
	dir, err := home.Dir()
	if err != nil {
		return nil, err
	}
	return modelstore.In(dir), nil
}

// openRecognizer opens a recogniser with the model that --model names.
func openRecognizer(model string) (*vision.Recognizer, error) {
	store, err := userStore()
	if err != nil {
		return nil, err
	}
	return modelstore.Open(store, model)
}
