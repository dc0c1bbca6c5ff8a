aclsim: 1
variants:
  limited: [limit_cores: {stream: s, cube: 8, vector: 16}]
  overlapped: [overlap: {tasks: b, with: a, to: side, cores: {cube: 4, vector: 8}}]
  halves: [microbatches: {count: 2, batch: 64}]
  twice: [instances: 2, optimize: {streams: 2}]
