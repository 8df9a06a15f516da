// Fitprobes fits the probes that tell covered eyes, to the faces in a folder of training pictures.
// Its pictures of hands on green are held over them, and the rest serve as cloth.
//
//	go run ./vision/internal/face/fitprobes NETWORKS DATA/train vision/internal/face/probes.json
package main

import (
	"encoding/json"
	"log"
	"os"

	"github.com/handplay/handplay/vision/internal/face"
	"github.com/handplay/handplay/vision/networks"
	"github.com/handplay/handplay/vision/tuning"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 4 {
		log.Fatal("usage: fitprobes NETWORKS PICTURES OUT.json")
	}
	if err := run(os.Args[1], os.Args[2], os.Args[3]); err != nil {
		log.Fatal(err)
	}
}

func run(dir, pictures, out string) error {
	set, err := networks.Open(dir, true)
	if err != nil {
		return err
	}
	defer set.Close()
	finder, err := face.NewFinder(set.Load, tuning.Default())
	if err != nil {
		return err
	}
	examples, err := gather(finder, pictures)
	if err != nil {
		return err
	}
	var probes [2]face.Probe
	for eye := range probes {
		log.Printf("fitting to %d eyes", len(examples[eye]))
		if probes[eye], err = fit(examples[eye]); err != nil {
			return err
		}
	}
	data, err := json.Marshal(probes)
	if err != nil {
		return err
	}
	return os.WriteFile(out, append(data, '\n'), 0o644)
}
