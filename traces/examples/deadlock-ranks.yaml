# A deadlock between ranks: they call two collectives on one stream in opposite orders.
aclsim: 1
device: ideal
groups: {data: [0, 1], tensor: [0, 1]}
ranks:
  - streams: [s]
    threads:
      main:
        - collective: {stream: s, group: data, op: all_reduce, bytes: 16MiB}
        - collective: {stream: s, group: tensor, op: all_gather, bytes: 4MiB}
        - sync_stream: s
  - streams: [s]
    threads:
      main:
        - collective: {stream: s, group: tensor, op: all_gather, bytes: 4MiB}
        - collective: {stream: s, group: data, op: all_reduce, bytes: 16MiB}
        - sync_stream: s
