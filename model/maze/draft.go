package maze

// Draft is an answer in the making, with a model's view of each cell. Masked
// and Chance go together; otherwise any field may be nil.
type Draft struct {
	Answer Answer // the path cells revealed so far
	Masked []bool
	// Chance is the probability that a masked cell is on the path.
	Chance []float32
	// Confidence is the probability that a cell had when it was revealed.
	Confidence []float32
}
