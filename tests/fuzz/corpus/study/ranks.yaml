aclsim: 1
variants:
  scaled: [ranks: {count: 4, captured: 2}, scale_link: 2]
  buckets: [bucket: [1KiB, 1MiB]]
  all: [every_rank, scale: {tasks: {rank: 0, step: 1, not: a, every: 2}, by: 2}]
