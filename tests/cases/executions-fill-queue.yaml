# A model's execution takes two queue slots. If the record of 'done' is slow, its wait takes the last
# free one, and the host blocks before it has recorded 'go'.
# run: status=completed clean
# check: +possible_hang
aclsim: 1
device: {base: ideal, queue_depth: 6}
streams: [a, b]
events: {go: flag, done: ex}
models:
  net:
    inputs: {image: {shape: [1, 3, 224, 224], dtype: fp16}}
threads:
  main:
    - record: {stream: b, event: done}
    - work: 1ms
    - wait: {stream: a, event: go}
    - wait: {stream: a, event: done}
    - execute_async: {stream: a, model: net, duration: 1ms}
    - execute_async: {stream: a, model: net, duration: 1ms}
    - record: {stream: b, event: go}
    - sync_device: {}
