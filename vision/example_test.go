package vision_test

import (
	"fmt"
	"log"

	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/frame"
	"github.com/handplay/handplay/vision/mannequin"
)

func ExampleRecognizer_Recognize() {
	recognizer, err := vision.Open(vision.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer recognizer.Close()

	// A photograph would come from frame.Load("hand.jpg").
	picture := frame.FromImage(mannequin.Canonical(mannequin.Spock).Cutout(300))

	reading, err := recognizer.Recognize(picture, vision.Query{Senses: vision.Hand})
	fmt.Println(reading.Label, len(reading.Hands), err)
	// Output: spock 1 <nil>
}
