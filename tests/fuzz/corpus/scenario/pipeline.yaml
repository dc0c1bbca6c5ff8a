# A copy/compute pipeline with two buffers: the next frame uploads while this one is computed.
# `loaded` holds the kernel until its frame is there, and `used` holds the next upload into that
# buffer until the kernel is done with it. Remove a wait, and `aclsim check` shows the race.
aclsim: 1
device: ideal
streams: [copy, compute]
events: {loaded0: ex, loaded1: ex, used0: ex, used1: ex}
buffers: {frames: pinned, x0: device, x1: device}
threads:
  main:
    - record: {event: used0, stream: compute}
    - record: {event: used1, stream: compute}
    - repeat:
        times: 8
        calls:
          - repeat:
              times: 2 # $i is the buffer
              calls:
                - work: {name: prepare, duration: 40us}
                - wait: {event: used$i, stream: copy}
                - copy_async: {stream: copy, name: upload, from: frames, to: x$i, bytes: 256KiB}
                - record: {event: loaded$i, stream: copy}
                - wait: {event: loaded$i, stream: compute}
                - launch: {stream: compute, name: conv, duration: 300us, reads: [x$i]}
                - record: {event: used$i, stream: compute}
    - sync_stream: compute
