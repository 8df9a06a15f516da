package face

import (
	"slices"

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
	if face.rough, err = fd.readEyes(f, face); face.isCovered() {
		return err
	}
	for i := range face.Eyes {
		eye := &face.Eyes[i]
		eye.Aspect += fd.detector.tuning.Face.EyeNetworkWeight * (max(face.rough[i].aspect, 0) - eye.Aspect)
	}
	return err
}

// followRoughly returns the last face in its new place, or nil if its eyes may have changed in a way that matters.
func (fd *Finder) followRoughly(f *track.Frame, last Face) (*Face, error) {
	limits, lids := &fd.detector.tuning.Face, &fd.detector.tuning.Eyes
	aspects := []float32{last.Eyes[0].Aspect, last.Eyes[1].Aspect, last.rough[0].aspect, last.rough[1].aspect}
	isOpen, isShut := slices.Min(aspects) >= lids.MinOpen, slices.Max(aspects) < lids.MinLimit
	if !isOpen && !isShut || last.isCovered() || (f.Time-last.readAt).Abs() >= limits.ReuseFor {
		return nil, nil
	}
	now, err := fd.readEyes(f, &last)
	if err != nil {
		return nil, err
	}
	shift := now[0].centre.Add(now[1].centre).Sub(last.rough[0].centre).Sub(last.rough[1].centre).Mul(0.5)
	for i := range now {
		was, eye := &last.rough[i], &last.Eyes[i]
		was.centre, eye.Centre = was.centre.Add(shift), eye.Centre.Add(shift)
		if isOpen && now[i].aspect > (1+limits.SameEye)*was.aspect { // an eye that widens is still open
			eye.Aspect, was.aspect = eye.Aspect*now[i].aspect/was.aspect, now[i].aspect
		}
		sameLids := isNear(now[i].aspect, was.aspect, limits.SameEye) || isShut && now[i].aspect < lids.MinLimit
		if !sameLids || !isNear(now[i].light, was.light, limits.SameEye) || now[i].centre.ScreenDistance(was.centre) > limits.SamePlace*last.Region.Side {
			return nil, nil
		}
	}
	last.Region.Centre = last.Region.Centre.Add(shift)
	return &last, nil
}

func (face *Face) isCovered() bool { return max(face.Eyes[0].Cover, face.Eyes[1].Cover) > 0 }

func isNear(now, was, share float32) bool { return max(now-was, was-now) <= share*was }
