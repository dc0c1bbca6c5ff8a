inputs: {a: [1, -1], b: [-1, 8]}
gears: {dims: [[2, 2], [4, 4]], order: [b, a]}
duration: 1ms
