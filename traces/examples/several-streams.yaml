# One thread with several streams: two branches fork from one kernel and join again.
# They overlap because one needs cube cores and the other vector cores.
aclsim: 1
device: ideal
streams: [trunk, branch]
events: {fork: ex, join: ex}
buffers: {x: device, scores: device, gate: device}
threads:
  main:
    - launch: {stream: trunk, name: layer_norm, duration: 80us, writes: [x]}
    - record: {event: fork, stream: trunk}
    - wait: {event: fork, stream: branch}
    - launch: {stream: trunk, name: attention, duration: 500us, cores: {cube: 24}, reads: [x], writes: [scores]}
    - launch: {stream: branch, name: router, duration: 300us, cores: {vector: 48}, reads: [x], writes: [gate]}
    - record: {event: join, stream: branch}
    - wait: {event: join, stream: trunk}
    - launch: {stream: trunk, name: combine, duration: 120us, reads: [scores, gate]}
    - sync_stream: trunk
