package demo

// The dimensions that the tests expect to see.
const (
	BridgeHalf    = bridgeHalf
	BridgeSag     = bridgeSag
	GaltonPitch   = galtonPitch
	GaltonRows    = galtonRows
	FlipperSwing  = flipperSwing
	PlungerTop    = plungerTop
	PinballRadius = pinballRadius
	HeroJump      = heroJump
	HeroGravity   = heroGravity
)
