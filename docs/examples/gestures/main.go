// Gestures prints each gesture in a video as it begins, using the model in use.
package main

import (
	"errors"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/handplay/handplay/models"
	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/frame"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: gestures VIDEO")
	}
	recognizer, err := vision.Open(vision.Options{})
	check(err)
	defer recognizer.Close()
	store, err := models.UserStore()
	check(err)
	model, err := vision.InUse(store)
	check(err)
	check(recognizer.Use(model))

	video, err := frame.OpenVideo(os.Args[1]) // or frame.OpenCamera(0)
	check(err)
	defer video.Close()
	stream := recognizer.NewStream(vision.Query{Senses: vision.Hand})
	var steadier vision.Steadier
	var f frame.Frame
	for err = video.Read(&f); !errors.Is(err, io.EOF); err = video.Read(&f) {
		check(err)
		reading, err := stream.Read(&f)
		check(err)
		if began, _ := steadier.Push(reading); began != nil {
			fmt.Println(began.Label)
		}
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
