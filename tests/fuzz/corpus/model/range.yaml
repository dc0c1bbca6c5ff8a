inputs:
  x: {shape: [1, 3, 8, 8], aipp: {mode: static, src: [10, 8], crop: {x: 2, w: 8, h: 8}, min: [0.5]}}
  r: [1~4, 2]
timings: {dims: [[2]], durations: [1ms]}
