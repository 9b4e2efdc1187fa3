package design

// How rooms are drawn.
const (
	// An attempt starts from the best of so many drafts.
	drafts = 6
	// A draft calls the network so often for each masked cell, up to a limit.
	callsACell     = 0.4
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
	// The temperature starts at the first, rises by the second with strain, and by the third for each patch that gave nothing new.
	calmTemperature   = 0.75
	strainTemperature = 0.6
	staleTemperature  = 0.05
	// The model is told at most this depth for each box: about the deepest that people go.
	deepestABox = 4
)

// How rooms are judged. Scores are in turns.
const (
	// The climb accepts a room that is worse by about this.
	tolerance = 0.5
	// Looks are logs of a likelihood. One is worth this.
	likelyWorth = 0.4
	// A box without its mirror image costs so much of the looks.
	lopsidedCost = 2.0
	// So does floor that the solution never uses, beyond the share that is usual with people.
	unusedCost  = 15.0
	usualUnused = 0.2
	// And so does surprise at a cell, beyond this. So many of the patches lie on such cells.
	oddCost       = 1.5
	usualSurprise = 1.0
	oddShare      = 0.7
	// resemblanceCost is the price, in turns, of a solution that is too like earlier ones.
	resemblanceCost = 12.0
	// Looks count only within so many turns of the aim.
	nearAim = 1.0
	// Strain is a half after so many evaluations.
	halfStrain = 180.0
	// An evaluation searches so many positions, and at most so many times those of the room before.
	roomPositions = 150_000
	mostGrowth    = 4
	// beam is the width of the search past its limit, in a room that may have to stay too open.
	beam = 3000
)

// How long a climb goes on.
const (
	// It starts afresh after so many evaluations with no gain.
	stall = 250
	// After so many patches with no new room it starts afresh, and after so many it gives up.
	restless = 40
	hopeless = 80
	// After so many evaluations it takes any level that meets the request.
	patience = 300
	// With its level found, it works on the looks for about so many calls of the network, and fewer with strain.
	polishCalls       = 150.0
	polishTemperature = 0.6
	// cellWork is what a cell costs the network, in positions of the search.
	cellWork = 100.0
	// fullWork is about twenty seconds of one core.
	fullWork = 100e6
)
