package frame

// An orientation is the value of EXIF's tag: what must be done to stored pixels to show them upright.
type orientation int

const (
	flippedAcross orientation = iota + 2
	upsideDown
	flippedDown
	transposed
	turnRight
	transversed
	turnLeft
)

// orient turns the frame upright. Any other value than those above leaves it as it is.
func (f *Frame) orient(o orientation) {
	if o < flippedAcross || o > turnLeft {
		return
	}
	// Where the first pixel comes from, and the steps to the next column's and the next row's.
	start, across, down := 0, channels, f.Width*channels
	if o == flippedAcross || o == upsideDown || o == transversed || o == turnLeft {
		start, across = start+(f.Width-1)*across, -across
	}
	if o == upsideDown || o == flippedDown || o == turnRight || o == transversed {
		start, down = start+(f.Height-1)*down, -down
	}
	if o >= transposed {
		across, down = down, across
		f.Width, f.Height = f.Height, f.Width
	}
	upright := make([]byte, 0, len(f.Pix))
	for y := range f.Height {
		from := start + y*down
		for range f.Width {
			upright = append(upright, f.Pix[from], f.Pix[from+1], f.Pix[from+2])
			from += across
		}
	}
	f.Pix = upright
}
