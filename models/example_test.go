package models_test

import (
	"fmt"
	"log"
	"slices"

	"github.com/handplay/handplay/models"
)

// To recognise gestures with the model, give it to vision.Recognizer.Use, which then closes it.
func ExampleLoadClassifier() {
	model, err := models.LoadClassifier("../vision/gestures.onnx")
	if err != nil {
		log.Fatal(err)
	}
	defer model.Close()

	info := model.Info()
	fmt.Println("reads a", info.Input)
	fmt.Println("knows spock:", slices.Contains(info.Labels, "spock"))
	// Output:
	// reads a posture
	// knows spock: true
}
