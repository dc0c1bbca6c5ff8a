aclsim: 1
inputs: {image: {shape: [1, 3, -1, -1], dtype: fp16}}
outputs: {scores: {shape: [1, 1000], dtype: fp32}}
gears: {image_size: [[224, 224], [448, 640]], durations: [1ms, 4ms]}
