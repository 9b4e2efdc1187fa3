package design

// How rooms are drawn.
const (
	// An attempt starts from the best of so many drafts.
	drafts = 6
	// A draft calls the network so often for each masked cell, up to a limit.
	callsPerCell   = 0.4
	mostDraftCalls = 48
	// A patch has sides of 2 to this, and is drawn in up to so many calls at first.
	widestPatch = 3
	patchCalls  = 2.0
	// A patch is drawn again so often, or until that has cost so many calls.
	patchDrawings = 20
	patchCost     = 2.0
	// farGoalShare of patches also mask a goal elsewhere, so that goals can move far.
	farGoalShare = 0.2
	// keptOutline is the share of the floor along a hall's walls that a draft leaves as floor.
	keptOutline = 0.8
	// The temperature rises as the climb goes on, and for each patch that repeats a room.
	baseTemperature      = 0.75
	temperatureRise      = 0.6
	temperaturePerRepeat = 0.05
	// The model is told at most this depth for each box: about the deepest that people go.
	mostDepthPerBox = 4
)

// How rooms are judged. Scores are in turns, and plausibility is in nats.
const (
	// The climb accepts a room that is worse by about this.
	tolerance = 0.5
	// turnsPerNat is what plausibility is worth at first.
	turnsPerNat = 0.4
	// A box without its mirror image costs so many nats.
	asymmetryCost = 2.0
	// So does floor that the solution never uses, beyond the share that is usual with people.
	unusedCost  = 15.0
	usualUnused = 0.2
	// And so does a cell's surprisal, beyond what is usual. So many of the patches lie on such cells.
	surprisalCost  = 1.5
	usualSurprisal = 1.0
	unlikelyShare  = 0.7
	// similarityCost is the price, in turns, of a solution that is too like earlier ones.
	similarityCost = 12.0
	// Plausibility counts only within so many turns of the target.
	nearTarget = 1.0
	// An evaluation searches so many positions, and at most so many times those of the room before.
	roomPositions = 150_000
	mostGrowth    = 4
	// beam is the width of the search past its limit, in a room that may have to stay too open.
	beam = 3000
)

// How long a climb goes on.
const (
	// Its progress is a half after so many evaluations.
	halfwayEvaluations = 180.0
	// It starts afresh after so many evaluations with no gain.
	restartEvaluations = 250
	// After so many patches with no new room it starts afresh, and after so many it gives up.
	restartRepeats = 40
	mostRepeats    = 80
	// After so many evaluations it takes any level that meets the request.
	patience = 300
	// With its level found, it polishes for about so many calls of the network, and fewer the longer that took.
	polishCalls       = 150.0
	polishTemperature = 0.6
	// cellWork is what a cell costs the network, in positions of the search.
	cellWork = 100.0
	// fullWork is about twenty seconds of one core.
	fullWork = 100e6
)
