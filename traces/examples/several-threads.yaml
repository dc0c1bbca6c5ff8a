# Several threads: a loader prepares batches, and a worker with its own context runs them.
# The loader is the slower, so the run is bound by the host.
aclsim: 1
device: ideal
threads:
  main:
    - join: loader
    - join: worker
  loader:
    - repeat:
        times: 8
        calls:
          - work: {name: decode, duration: 700us}
          - signal: batches
  worker:
    context: none
    calls:
      - create_context: {context: own, device: 0}
      - create_stream: s
      - repeat:
          times: 8
          calls:
            - await: batches
            - launch: {stream: s, name: infer, duration: 450us}
      - sync_stream: s
      - destroy_stream: s
      - destroy_context: own
