package frame

// An Orientation is the value of EXIF's tag: what must be done to stored pixels to show them
// upright. Values outside 2 to 8 leave them as they are.
type Orientation int

const (
	flippedAcross Orientation = iota + 2
	upsideDown
	flippedDown
	transposed
	turnRight
	transversed
	turnLeft
)

// Moves reports whether the upright picture differs from the stored one.
func (o Orientation) Moves() bool { return o >= flippedAcross && o <= turnLeft }

// SwapsSides reports whether the upright picture's width is the stored one's height.
func (o Orientation) SwapsSides() bool { return o >= transposed && o <= turnLeft }

// Apply takes a point of the stored picture to the upright one, in fractions of their sides.
func (o Orientation) Apply(x, y float64) (float64, float64) {
	if o.reversesColumns() {
		x = 1 - x
	}
	if o.reversesRows() {
		y = 1 - y
	}
	if o.SwapsSides() {
		return y, x
	}
	return x, y
}

func (o Orientation) reversesColumns() bool {
	return o == flippedAcross || o == upsideDown || o == transversed || o == turnLeft
}

func (o Orientation) reversesRows() bool {
	return o == upsideDown || o == flippedDown || o == turnRight || o == transversed
}

// orient turns the frame upright.
func (f *Frame) orient(o Orientation) {
	if !o.Moves() {
		return
	}
	// Where the first pixel comes from, and the steps to the next column's and the next row's.
	start, across, down := 0, channels, f.Width*channels
	if o.reversesColumns() {
		start, across = start+(f.Width-1)*across, -across
	}
	if o.reversesRows() {
		start, down = start+(f.Height-1)*down, -down
	}
	if o.SwapsSides() {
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
