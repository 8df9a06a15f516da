package train

import "math/rand/v2"

func chance(rng *rand.Rand, p float32) bool { return rng.Float32() < p }

func between(rng *rand.Rand, low, high float32) float32 { return low + (high-low)*rng.Float32() }

func normal(rng *rand.Rand, spread float32) float32 { return spread * float32(rng.NormFloat64()) }

func oneOf[T any](rng *rand.Rand, choices ...T) T { return choices[rng.IntN(len(choices))] }
