# A deadlock: each stream waits for an event that the other records only after its own wait.
# Flag events allow this, since a wait may be queued before its record.
aclsim: 1
device: ideal
streams: [forward, backward]
events: {activations: flag, gradients: flag}
threads:
  main:
    - wait: {event: gradients, stream: forward}
    - launch: {stream: forward, name: layer, duration: 200us}
    - record: {event: activations, stream: forward}
    - wait: {event: activations, stream: backward}
    - launch: {stream: backward, name: layer_grad, duration: 400us}
    - record: {event: gradients, stream: backward}
    - sync_device: {}
