aclsim: 1
inputs:
  scene: {shape: [1, 3, 224, 224], dtype: fp16, aipp: dynamic}
  face: {shape: [1, 3, 112, 112], dtype: fp16, aipp: dynamic}
outputs: {scores: {shape: [1, 2], dtype: fp32}}
duration: 3ms
