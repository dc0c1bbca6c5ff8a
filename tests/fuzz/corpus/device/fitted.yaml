# A device file in format 1, with every kind of entry. Later releases must read it unchanged.
aclsim: 1
name: fixture
description: Invented figures
base: ideal
queue_depth: 64
task_gap: {value: 20ns, measured: a bench, samples: 12}
kernel_latency: {value: 1us, assumed: a guess}
kernel_bandwidth: {value: 1GB/s, published: a data sheet}
profiler:
  enabled: false
  task_gap: {value: 680ns, measured: a bench, samples: 3}
operators:
  Scale:
    measured: {source: a bench, samples: 40, error: 2.5%}
    range: {bytes: [1000, 1e6], ns: [1000, 400000], flops: 0,  rank: 2, layout: ND}
    cores: 2
    tile_bytes: 4096
    ns:
      row <= 64 and batch > 1: 1000 + 1*elements
      else: 500 + 4*elements/width
    attribute_tile_bytes: 4096
    attribute_ns:
      attr.mode=fast > 0: 1234
      else: 100*window_w + 10*rows*stride_h
    corrections:
      1 of fp16 ND to fp16 ND:
        Nx50: {20: 1.5, 80: 1.5}
        7x9: 2
  Pool:
    measured: {source: a bench, samples: 4}
    range: {bytes: [1000, 1e6], ns: [1000, 400000], window: 9}
    ns: 2000
