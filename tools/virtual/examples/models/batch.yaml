aclsim: 1
inputs: {image: {shape: [-1, 3, 224, 224], dtype: fp16}}
outputs: {scores: {shape: [-1, 1000], dtype: fp32}}
gears: {batch: [1, 4, 8], durations: [1ms, 3ms, 5ms]}
