# A first version of an inference loop: one stream, copies from ordinary host memory, and a sync
# after every frame. studies/serial-inference.yaml tries ways to speed it up.
aclsim: 1
device: atlas-a2
streams: [work]
buffers:
  frame0: pageable
  frame1: pageable
  input0: device
  input1: device
  features: device
  scores: device
  result: pageable
threads:
  main:
    - repeat:
        times: 50
        calls:
          - work: {duration: 400us, writes: [frame0]}
          - copy_async: {stream: work, from: frame0, to: input0, bytes: 6MiB}
          - launch: {stream: work, name: backbone, duration: 600us, reads: [input0], writes: [features]}
          - launch: {stream: work, name: head, duration: 80us, reads: [features], writes: [scores]}
          - copy_async: {stream: work, from: scores, to: result, bytes: 4KiB}
          - sync_stream: work
          - work: {duration: 400us, writes: [frame1]}
          - copy_async: {stream: work, from: frame1, to: input1, bytes: 6MiB}
          - launch: {stream: work, name: backbone, duration: 600us, reads: [input1], writes: [features]}
          - launch: {stream: work, name: head, duration: 80us, reads: [features], writes: [scores]}
          - copy_async: {stream: work, from: scores, to: result, bytes: 4KiB}
          - sync_stream: work
    - sync_device: {}
    - work: {duration: 100us, reads: [result]}
