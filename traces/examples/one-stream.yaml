# One thread with one stream: upload, compute and download in turn, timed by two events.
aclsim: 1
device: ideal
streams: [s]
events: {start: plain, end: plain}
buffers: {input: pinned, output: pinned, x: device, y: device}
threads:
  main:
    - copy_async: {stream: s, from: input, to: x, bytes: 256KiB}
    - record: {event: start, stream: s}
    - launch: {stream: s, name: matmul, duration: 400us, reads: [x], writes: [y]}
    - launch: {stream: s, name: gelu, duration: 60us, reads: [y], writes: [y]}
    - record: {event: end, stream: s}
    - copy_async: {stream: s, from: y, to: output, bytes: 64KiB}
    - sync_stream: s
    - elapsed: {from: start, to: end}
    - work: {duration: 50us, reads: [output]}
