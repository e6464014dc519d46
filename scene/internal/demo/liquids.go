package demo

// These are scene files, since only a fluid that comes from one can be saved.

// DamBreakFile is a column of water that collapses into a shallow pool, and sweeps six crates off a jetty.
const DamBreakFile = `{
	"gravity": [0, -9.81],
	"bounds": {"min": [0, 0], "max": [5, 3], "max_y": "open"},
	"view": {"region": [[-0.1, -0.1], [5.1, 2.8]]},
	"bodies": [
		{"name": "jetty", "kind": "static", "shapes": [{"box": [1, 0.3], "offset": [2.9, 0.15]}]},
		{"name": "crate", "position": [2.6, 0.43], "shapes": [{"box": [0.26, 0.26], "density": 400}]},
		{"name": "crate", "position": [2.9, 0.43], "shapes": [{"box": [0.26, 0.26], "density": 400}]},
		{"name": "crate", "position": [3.2, 0.43], "shapes": [{"box": [0.26, 0.26], "density": 400}]},
		{"name": "crate", "position": [2.75, 0.69], "shapes": [{"box": [0.26, 0.26], "density": 400}]},
		{"name": "crate", "position": [3.05, 0.69], "shapes": [{"box": [0.26, 0.26], "density": 400}]},
		{"name": "crate", "position": [2.9, 0.95], "shapes": [{"box": [0.26, 0.26], "density": 400}]}
	],
	"fluids": [{"name": "water", "area": [[0, 0], [5, 0], [5, 0.25], [1.3, 0.25], [1.3, 1.6], [0, 1.6]], "spacing": 0.025, "density": 1000}]
}`

// WaterWheelFile is an overshot wheel. A flume fills its buckets, a brake stands for the mill, and the tailrace ends in a drain.
const WaterWheelFile = `{
	"gravity": [0, -9.81],
	"bounds": {"min": [-2, -1], "max": [2.4, 3], "max_y": "open"},
	"view": {"region": [[-2.1, -0.4], [2.3, 2.9]]},
	"bodies": [
		{"name": "flume", "kind": "static", "shapes": [{"capsule": [[-2, 2.45], [-0.1, 2.3]], "radius": 0.03}]},
		{"name": "tailrace", "kind": "static", "shapes": [{"polygon": [[-2, -1], [1.9, -1], [1.9, -0.2], [-2, 0]]}]},
		{"name": "wheel", "position": [0, 1.2], "shapes": [
			{"circle": 0.6, "density": 100},
			{"capsule": [[0.6, 0], [0.88, 0.3]], "radius": 0.02, "density": 500},
			{"capsule": [[0.6, 0], [0.88, 0.3]], "radius": 0.02, "density": 500, "angle": 0.6283},
			{"capsule": [[0.6, 0], [0.88, 0.3]], "radius": 0.02, "density": 500, "angle": 1.2566},
			{"capsule": [[0.6, 0], [0.88, 0.3]], "radius": 0.02, "density": 500, "angle": 1.885},
			{"capsule": [[0.6, 0], [0.88, 0.3]], "radius": 0.02, "density": 500, "angle": 2.5133},
			{"capsule": [[0.6, 0], [0.88, 0.3]], "radius": 0.02, "density": 500, "angle": 3.1416},
			{"capsule": [[0.6, 0], [0.88, 0.3]], "radius": 0.02, "density": 500, "angle": 3.7699},
			{"capsule": [[0.6, 0], [0.88, 0.3]], "radius": 0.02, "density": 500, "angle": 4.3982},
			{"capsule": [[0.6, 0], [0.88, 0.3]], "radius": 0.02, "density": 500, "angle": 5.0265},
			{"capsule": [[0.6, 0], [0.88, 0.3]], "radius": 0.02, "density": 500, "angle": 5.6549}
		], "angular_drag": 15}
	],
	"joints": [{"type": "revolute", "b": "wheel"}],
	"fluids": [{
		"name": "water", "spacing": 0.02, "density": 1000,
		"emitters": [{"position": [-1.97, 2.54], "velocity": [1, -0.08], "width": 0.1}],
		"drains": [{"region": [[1.9, -1], [2.4, -0.5]]}]
	}]
}`
