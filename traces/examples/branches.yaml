# A network with three branches, launched on one stream. Every task declares its buffers, so
# `aclsim optimize` can tell which may overlap. The durations are made up; put in your own.
aclsim: 1
device: atlas-a2
streams: [main]
buffers: {frame: pinned, scores: pinned, x: device, stem: device, a: device, b1: device,
          b2: device, c: device, joined: device}
threads:
  main:
    - copy_async: {stream: main, name: upload, from: frame, to: x, bytes: 1MiB}
    - launch: {stream: main, name: stem, duration: 200us, cores: {cube: 24}, reads: [x], writes: [stem]}
    - launch: {stream: main, name: conv1x1, duration: 150us, cores: {cube: 8}, reads: [stem], writes: [a]}
    - launch: {stream: main, name: reduce, duration: 120us, cores: {cube: 12}, reads: [stem], writes: [b1]}
    - launch: {stream: main, name: conv3x3, duration: 300us, cores: {cube: 12}, reads: [b1], writes: [b2]}
    - launch: {stream: main, name: pool, duration: 250us, cores: {vector: 24}, reads: [stem], writes: [c]}
    - launch: {stream: main, name: concat, duration: 60us, cores: {vector: 48}, reads: [a, b2, c], writes: [joined]}
    - copy_async: {stream: main, name: download, from: joined, to: scores, bytes: 4KiB}
    - sync_stream: main
