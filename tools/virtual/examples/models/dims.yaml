aclsim: 1
inputs: {tokens: {shape: [1, -1], dtype: int64}, mask: {shape: [1, -1], dtype: int64}}
outputs: {embedding: {shape: [1, 768], dtype: fp16}}
gears: {dims: [[16, 16], [128, 128]], durations: [2ms, 6ms]}
