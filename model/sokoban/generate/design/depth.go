package design

import (
	"math"

	"unmask/model/sokoban/generate/request"
)

// DepthAt is the range of depths at a point on a scale from 0, gentle, to 1,
// fiendish. At 0 each box goes home in about one turn; 1 is about as deep as
// that size and number of boxes get within a few seconds. It is zero for large levels.
func DepthAt(width, height, boxes int, scale float64) request.Depth {
	if IsLarge(width, height, boxes) {
		return request.Depth{}
	}
	low := float64(boxes)
	least := int(math.Round(low + min(1, max(0, scale))*(max(low, reach(width, height, boxes))-low)))
	if boxes == 1 || scale >= 1 {
		return request.Depth{Min: least}
	}
	return request.Depth{Min: least, Max: least + 1 + least/6}
}

// reach is fitted to what the climb attains. Boxes bound it in a large room, and space in a small one.
func reach(width, height, boxes int) float64 {
	byBoxes := [MaxSmallBoxes]float64{1, 7, 14, 21, 26, 30, 30, 28, 25, 22}[min(MaxSmallBoxes, max(1, boxes))-1]
	if min(width, height) == MinSide {
		byBoxes *= 0.7 // boxes can hardly pass each other
	}
	return math.Floor(min(byBoxes, 0.62*float64((width-2)*(height-2))-3))
}
