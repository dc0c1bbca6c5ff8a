aclsim: 1
variants:
  move: [independent: {tasks: a, of: b}, move: {tasks: {kind: copy, stream: s}, to: t}, streams: 1]
  syncs: [async_copies: all, sync_to_event: {line: 19}, move: {tasks: b, independent: true}]
  fewer: [fuse: {tasks: {shorter_than: 5us}, by: 0.9, at_most: 2}, remove: c, drop_sync: all]
  graph: [graph: {tasks: all, at_most: 2}, gear: {image_size: [2, 2]}]
