# A text encoder compiled for three sequence lengths. A gear has one value for each -1, but the
# setter takes every dimension of every input. The durations are made up; put in your own.
aclsim: 1
device: atlas-310p
models:
  encoder:
    inputs:
      ids: {shape: [1, -1], dtype: int64}
      mask: {shape: [1, -1], dtype: int64}
    gears:
      dims: [[32, 32], [128, 128], [512, 512]]
      durations: [1.1ms, null, 6.4ms]
threads:
  main:
    - set_dims: {model: encoder, dims: [1, 32, 1, 32]}
    - execute: {model: encoder, name: query}
    - set_dims: {model: encoder, dims: [1, 128, 1, 128]}
    - execute: {model: encoder, name: passage}
    - set_dims: {model: encoder, dims: [1, 512, 1, 512]}
    - execute: {model: encoder, name: page}
