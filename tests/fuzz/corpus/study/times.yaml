aclsim: 1
variants:
  times:
    - scale: {tasks: "a|b*", by: [0.5, 200%]}
    - set: {tasks: {name: c, from: 1us, to: 1ms, nth: 1}, duration: {from: 1us, to: 3us, count: 2}}
    - scale_host: {calls: {thread: main, rank: 0}, by: 0}
    - device: {base: atlas-a2, queue_depth: {from: 4, to: 4, times: 2}}
    - remove_stalls
    - remove_overhead: true
