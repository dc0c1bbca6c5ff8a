# A detector that takes a small frame and a large one, both in flight on one stream. The setter
# writes at once, not in stream order, so each execution has a dataset of its own.
# The durations are made up; put in your own.
aclsim: 1
device: atlas-310p
streams: [infer]
models:
  detector:
    inputs: {image: {shape: [1, 3, -1, -1], dtype: fp16}}
    gears: {image_size: [[384, 640], [736, 1280]], durations: [2.2ms, 7.5ms]}
threads:
  main:
    - repeat:
        times: 10
        calls:
          - set_image_size: {model: detector, dataset: near, height: 384, width: 640}
          - execute_async: {model: detector, dataset: near, stream: infer, name: small frame}
          - set_image_size: {model: detector, dataset: far, height: 736, width: 1280}
          - execute_async: {model: detector, dataset: far, stream: infer, name: large frame}
          - sync_stream: infer
