package face

import (
	"github.com/handplay/handplay/vision/hand"
	"github.com/handplay/handplay/vision/internal/track"
)

// eyeShare is the side of the eye network's region, as a share of the face's.
const eyeShare = 0.22

// A roughEye is the small eye network's reading. Its aspect ratio is near zero for an eye that is shut or covered.
type roughEye struct {
	centre hand.Point
	aspect float32
	light  float32 // the sum of its crop's levels, to which the network is blind
}

// readEyes runs the small network where the face's eyes are.
func (fd *Finder) readEyes(f *track.Frame, face *Face) (eyes [2]roughEye, err error) {
	for i := 0; i < len(eyes) && err == nil; i++ {
		region := track.Region{Centre: face.Eyes[i].Centre, Side: eyeShare * face.Region.Side, Angle: face.Region.Angle}
		err = region.Run(fd.eye, f, track.Nearest, func(crop []byte, outputs [][]float32) {
			aspect, offset := outputs[0][0], hand.Point{X: outputs[0][1], Y: outputs[0][2]}
			eyes[i] = roughEye{centre: region.Centre.Add(track.Turn(offset.Mul(region.Side), region.Angle)), aspect: aspect}
			for _, level := range crop {
				eyes[i].light += float32(level)
			}
		})
	}
	return eyes, err
}

// checkEyes gives a face that the mesh has just read the small network's reading too. That sees each
// eye alone, where the mesh is misled by the other eye or by the rim of glasses.
func (fd *Finder) checkEyes(f *track.Frame, face *Face) (err error) {
	face.readAt = f.Time
	if face.rough, err = fd.readEyes(f, face); max(face.Eyes[0].Cover, face.Eyes[1].Cover) > 0 {
		return err
	}
	for i := range face.Eyes {
		eye := &face.Eyes[i]
		eye.Aspect += fd.detector.tuning.Face.EyeNetworkWeight * (max(face.rough[i].aspect, 0) - eye.Aspect)
	}
	return err
}

// isPlainlyOpen reports whether both networks saw two open eyes.
func (face *Face) isPlainlyOpen(least float32) bool {
	right, left := face.Eyes[0], face.Eyes[1]
	return max(right.Cover, left.Cover) <= 0 && min(right.Aspect, left.Aspect, face.rough[0].aspect, face.rough[1].aspect) >= least
}

// followOpen returns the last face in its new place, or nil if more than its place may have changed.
func (fd *Finder) followOpen(f *track.Frame, last Face) (*Face, error) {
	limits := &fd.detector.tuning.Face
	if !last.isPlainlyOpen(fd.detector.tuning.Eyes.MinOpen) || (f.Time-last.readAt).Abs() >= limits.ReuseFor {
		return nil, nil
	}
	now, err := fd.readEyes(f, &last)
	if err != nil {
		return nil, err
	}
	shift := now[0].centre.Add(now[1].centre).Sub(last.rough[0].centre).Sub(last.rough[1].centre).Mul(0.5)
	for i := range now {
		was := &last.rough[i]
		was.centre, last.Eyes[i].Centre = was.centre.Add(shift), last.Eyes[i].Centre.Add(shift)
		isSame := isNear(now[i].aspect, was.aspect, limits.SameEye) && isNear(now[i].light, was.light, limits.SameEye)
		if !isSame || now[i].centre.ScreenDistance(was.centre) > limits.SamePlace*last.Region.Side {
			return nil, nil
		}
	}
	last.Region.Centre = last.Region.Centre.Add(shift)
	return &last, nil
}

func isNear(now, was, share float32) bool { return max(now-was, was-now) <= share*was }
