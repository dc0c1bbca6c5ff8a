aclsim: 1
device: atlas-a2
groups: {pp: [0, 1], dp: {ranks: [0], outside: [4]}}
streams: [s, t]
ranks:
  - threads:
      main:
        - set_core_limit: {stream: s, cube: 8, vector: 16}
        - set_core_limit: {level: device, device: 0, cube: 4}
        - launch: {stream: s, op: MatMul, inputs: "64,512;512,256"}
        - launch: {stream: t, op: Add, inputs: "64,256;64,256"}
        - collective: {stream: t, group: dp, op: all_reduce, duration: 1ms, outside_from: 2us, outside_rank: 4}
        - batch_send_recv: {group: pp, sends: [{peer: 1, bytes: 1MiB}], recvs: [{peer: 1, bytes: 8}]}
        - send: {group: pp, peer: 1, bytes: 8, timeout: 1s}
        - sync_device
  - threads:
      main:
        - batch_send_recv: {group: pp, sends: [{peer: 0, bytes: 8}], recvs: [{peer: 0, bytes: 1MiB}]}
        - collective: {group: pp, op: all_gather, bytes: 8, timeout: 2s}
        - sync_device
