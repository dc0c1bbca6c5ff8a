# aclsim whatif traces/examples/serial-inference.yaml --study traces/examples/studies/serial-inference.yaml
aclsim: 1
variants:
  faster-backbone:
    - scale: {tasks: backbone, by: [0.5, 0.75]}
  faster-decode:
    - scale_host: 0.5
  pinned-no-syncs:
    - async_copies: all
    - sync_to_event: sync_stream
  upload-stream:
    - async_copies: all
    - sync_to_event: sync_stream
    - move: {tasks: {kind: copy, longer_than: 100us}, to: upload}
