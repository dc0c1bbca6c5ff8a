aclsim: 1
inputs: {image: {shape: [1, 3, 224, 224], dtype: fp16, aipp: dynamic}}
outputs: {scores: {shape: [1, 1000], dtype: fp32}}
duration: 2ms
