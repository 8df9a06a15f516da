package mannequin

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/handplay/handplay/vision/gesture"
)

// Stance returns the figure acting out a name: any of the recogniser's labels,
// any [Shape], or one of
//
//	wink  one eye shut
//	away  the back of the head
//	wave  an open hand, raised beside the head
//	gone  nobody in the picture
//
// In "none" and "open" the figure's arms hang out of sight.
func Stance(name string) (Figure, error) {
	f, known := stances()[name]
	if !known {
		names := slices.Sorted(maps.Keys(stances()))
		return Figure{}, fmt.Errorf("the mannequin cannot show %q (it knows %s)", name, strings.Join(names, ", "))
	}
	return f, nil
}

var stances = sync.OnceValue(func() map[string]Figure {
	hanging := armPose{xyz(-205, 350, 20), xyz(-215, 590, -30), Relaxed.pose(nil), View{xyz(0, 1, -0.2), xyz(1, 0, 0)}}
	both := func(a armPose) Figure { return Figure{right: a, left: a} }
	idle := both(hanging)
	with := func(face Face) Figure { return Figure{Face: face, right: hanging, left: hanging} }

	crossed := armPose{xyz(-165, 300, -110), xyz(45, 150, -165), Rock.pose(nil), View{xyz(0.8, -0.65, 0), xyz(0, 0, 1)}}
	block := both(crossed)
	block.left.Elbow.Z -= 20
	block.left.Wrist.Z -= 60

	gone := idle
	gone.shift.X = 1500

	all := map[string]Figure{
		gesture.None:     idle,
		gesture.EyesOpen: idle,
		gesture.Blink:    with(Face{RightLid: 1, LeftLid: 1}),
		"wink":           with(Face{LeftLid: 1}),
		"away":           with(Face{Turn: 150}),
		"gone":           gone,
		gesture.Block:    block,
		gesture.Reload:   both(armPose{xyz(-235, 255, -110), xyz(-205, 30, -190), Gun.pose(nil), View{xyz(0.05, -1, 0), xyz(0.4, 0, -1)}}),
		gesture.Shoot:    {right: armPose{xyz(-290, 250, -80), xyz(-130, 150, -260), Gun.pose(nil), View{xyz(1, -0.08, -0.2), xyz(0, 0, 1)}}, left: hanging},
		"wave":           {right: armPose{xyz(-270, 220, -70), xyz(-245, -10, -130), Paper.pose(nil), View{Fingers: xyz(-0.2, -1, 0)}}, left: hanging},
	}
	for shape := range shapes {
		h := Canonical(shape)
		arm := armPose{xyz(-215, 300, -110), xyz(-175, 95, -260), h.pose, h.View}
		switch shape {
		case Lizard:
			arm.Wrist.X = -205
			arm.View = View{xyz(0.3, -1, 0), xyz(1, 0, -0.35)}
		case Gun, ThumbsUp:
			arm.Elbow, arm.Wrist = xyz(-150, 300, -110), xyz(-90, 130, -260)
			arm.View = View{xyz(-1, -0.2, -0.4), xyz(0.4, 0, -1)}
		}
		all[string(shape)] = Figure{right: arm, left: hanging}
	}
	return all
})
