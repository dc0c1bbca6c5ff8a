# Written by aclsim calibrate: edit seeds/, then run tools/regenerate-devices.
aclsim: 1
name: atlas-910
description: "Atlas training series (first-generation Ascend 910)"
base: ideal
streams: {value: 2048, published: "CANN runtime source and documentation"}
event_ids: {value: 65535, published: "CANN runtime source and documentation"}
notifies: {value: 1024, published: "CANN runtime source and documentation"}
queue_depth: {value: 4096, published: "CANN runtime source and documentation"}
memory: {value: 32GiB, assumed: "a usual card"}
op_timeout: {value: 68s, published: "CANN runtime source and documentation"}
has_wait_timeout: {value: 0, published: "CANN runtime source and documentation"}
has_capture: {value: 0, published: "CANN runtime source and documentation"}
has_abort: {value: 0, published: "CANN runtime source and documentation"}
has_value_wait: {value: 0, published: "CANN runtime source and documentation"}
has_cross_device_wait: {value: 0, published: "CANN runtime source and documentation"}
has_default_failure_mode: {value: 0, published: "CANN runtime source and documentation"}
has_device_only_events: {value: 0, published: "CANN runtime source and documentation"}
timing_events_take_ids: {value: 1, published: "CANN runtime source and documentation"}
aipp_rate: {value: 4000000000, assumed: "no measurement is known"}
cube_cores: {value: 32, published: "CANN platform files (910A)"}
vector_cores: {value: 0, published: "CANN platform files (910A)"}
ai_cpu_cores: {value: 14, published: "the profiler's info.json on a 910"}
has_contention: {value: 1, assumed: "first come, first served"}
memory_bandwidth: {value: 1200GB/s, assumed: "four stacks of HBM2"}
kernel_latency: {value: 2.81us, measured: Huawei-Performance-Model/Ascend-910B, samples: 21450}
kernel_bandwidth: {value: 644GB/s, measured: Huawei-Performance-Model/Ascend-910B, samples: 21450}
cube_gflops: {value: 76500, measured: Huawei-Performance-Model/Ascend-910B, samples: 598}
launch_call: {value: 10.957us, measured: Ascend/msinsight, samples: 1457}
event_call: {value: 11.35us, measured: Ascend/msinsight, samples: 90}
sync_call: {value: 6.018us, measured: Ascend/msinsight, samples: 28}
other_call: {value: 1us, assumed: "about as on atlas-a2"}
launch_latency: {value: 5us, measured: Ascend/msinsight, samples: 758}
task_gap: {value: 149ns, measured: Ascend/msinsight, samples: 211}
marker_duration: {value: 0ns, measured: Ascend/msinsight, samples: 56}
event_latency: {value: 24.97us, measured: Ascend/msinsight, samples: 40}
sync_wakeup: {value: 44.615us, measured: Ascend/msinsight, samples: 56}
thread_wakeup: {value: 10us, assumed: "a usual futex wake-up"}
h2d_latency: {value: 10us, assumed: "as on atlas-310p"}
h2d_bandwidth: {value: 25GB/s, assumed: "PCIe 4.0 x16"}
d2h_latency: {value: 10us, assumed: "as on atlas-310p"}
d2h_bandwidth: {value: 25GB/s, assumed: "PCIe 4.0 x16"}
d2d_latency: {value: 700ns, assumed: "about as on atlas-a2"}
d2d_bandwidth: {value: 500GB/s, assumed: "a little under half the memory's bandwidth"}
link_latency: {value: 30us, assumed: "a few notify round trips"}
link_bandwidth: {value: 25GB/s, assumed: "one ring link"}
profiler:
  enabled: false
  kernel_gap: {value: 249ns, measured: Ascend/msinsight, samples: 44}
operators:
  Adam:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 36, error: 3%}
    range: {bytes: [26, 2.07e8], ns: [2320, 472000]}
    ns: 2728 + 0.001869*bytes + 13.57*root
    corrections:
      10 of fp16 to fp16:
        N: {128: 0.974, 256: 1.02, 512: 1.06, 1024: 1.2, 184965: 0.855}
        184965x80: 1.07
        1024x512: 0.957
        512x256: 1.01
        256x128: 1.07
        scalar: 0.845
  Add:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 1642, error: 6.4%}
    range: {bytes: [6, 4.33e8], ns: [1350, 3160000]}
    cores: 32
    ns:
      second_elements <= 14000 and height <= 10: 1596 + 0.009949*bytes + 0.1594*planes*batch_waste
      second_elements <= 14000: 2323 + 8.125*root
      else: 3727 + 0.008455*elements/width + 0.007846*first_elements/width
    corrections:
      2 of fp16 5HD to fp16 5HD:
        Nx32x160x160: {16: 1.01, 64: 1.45}
        Nx64x80x80: {16: 0.988, 64: 1.36}
        Nx128x40x40: {16: 1.32, 64: 1.01}
      2 of fp16 NZ to fp16 NZ:
        Nx16: {12000: 0.923, 16000: 0.819, 20000: 0.759}
        Nx768: {768: 0.964, 1008: 0.989, 3072: 0.974}
        768x3072: 1.06
      2 of fp16 to fp16:
        Nx128x768: {64: 0.725, 256: 1.4}
        Nx128x768 1x128x768: {64: 0.75, 256: 1.02}
        scalar: 0.97
        Nx21128 21128: {1280: 0.902, 5120: 0.995}
        N: {768: 0.955, 1001: 1.27, 3072: 1.15, 12000: 1.2, 16000: 1.38, 19200: 1.21, 20000: 1.18, 76800: 0.973, 307200: 0.773, 1228800: 1.02}
        Nx1001: {64: 1.17, 256: 1.07}
        Nx50x768: {1: 1.08, 64: 0.983, 256: 1.16}
        1x1x768: 0.978
        768x3072: 1.04
        Nx768: {768: 0.976, 1001: 0.955, 3072: 0.998}
        Nx1x1x1x150x2: {16: 0.962, 64: 1.17}
        Nx80x80x3: {16: 0.771, 64: 0.684}
        Nx40x40x3: {16: 0.78, 64: 0.884}
        Nx20x20x3: {16: 0.681, 64: 1}
        Nx80x80x3x2 1x80x80x1x2: {16: 0.944, 64: 0.992}
        Nx80x80x3x1x2: {16: 0.806, 64: 1.09}
        Nx80x80x3 Nx1x1x1x150 Nx80x80x3x150: {16: 1.11, 64: 0.84}
        Nx40x40x3x2 1x40x40x1x2: {16: 1.01, 64: 1.09}
        Nx40x40x3x1x2: {16: 0.865, 64: 1.03}
        Nx40x40x3 Nx1x1x1x150 Nx40x40x3x150: {16: 1.18, 64: 0.892}
        Nx20x20x3x2 1x20x20x1x2: {16: 1.17, 64: 0.926}
        Nx20x20x3x1x2: {16: 1.09, 64: 1.07}
      2 of fp32 NZ to fp32 NZ:
        Nx768: {8192: 1.1, 32768: 1.23}
      2 of fp32 to fp32:
        Nx50x768 1x50x768: {64: 0.776, 256: 0.695}
      2 of int16 to int16:
        scalar: 1.13
        Nx20 N: {64: 0.895, 256: 1.17}
  AddN:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 290, error: 8.9%}
    range: {bytes: [115000, 1.26e9], ns: [4040, 2540000]}
    ns:
      elements <= 2.4e7 and bytes <= 5e7: 4523 + 0.003528*elements/width + 0.001594*in_bytes/width
      elements <= 2.4e7 and width <= 3: 0.001513*bytes
      elements <= 2.4e7: 0.0002604*bytes + 5.853e-5*in_bytes*inputs
      else: 0.004072*elements*inputs + 0.00801*elements/width
    corrections:
      12 of fp16 to fp16:
        Nx4: {19200: 1.37, 76800: 0.914, 307200: 1.01, 1228800: 1.25}
      2 of fp16 5HD to fp16 5HD:
        Nx512x20x20: {16: 0.9, 64: 0.976}
        Nx256x20x20: {16: 0.891, 64: 1}
        Nx256x40x40: {16: 1, 64: 1.01}
        Nx128x40x40: {16: 0.885, 64: 0.991}
        Nx128x80x80: {16: 0.959, 64: 1}
        Nx64x80x80: {16: 1, 64: 1.01}
        Nx256x80x80: {16: 1.02, 64: 0.998}
        Nx512x40x40: {16: 0.982, 64: 1}
      2 of fp16 NZ to fp16 NZ:
        21136x768: 1.08
      2 of fp16 to fp16:
        Nx128x768: {64: 1.1, 256: 0.945}
        N: {19200: 0.927, 76800: 0.824, 184965: 1.01, 307200: 0.872, 1228800: 1.13}
        Nx50x768: {64: 1.39, 256: 1.05}
        Nx80x80x3: {16: 0.923, 64: 1.15}
        Nx40x40x3: {16: 1.01, 64: 0.984}
        Nx20x20x3: {16: 1.06, 64: 1.46}
      2 of fp32 5HD to fp32 5HD:
        Nx64x56x56: {16: 0.911, 32: 0.973, 64: 0.845}
      2 of fp32 to fp32:
        Nx50x768: {64: 0.895, 256: 1.12}
      3 of fp16 to fp16:
        Nx39x80: {12000: 1, 16000: 0.999, 20000: 0.972}
      3 of fp32 5HD to fp32 5HD:
        Nx288x35x35: {16: 1.04, 64: 1.1}
      4 of fp16 5HD to fp16 5HD:
        Nx256x20x20: {16: 1.01, 64: 0.891}
      4 of fp16 to fp16:
        Nx20x20x3x85: {16: 1.18, 64: 0.875}
        Nx40x40x3x85: {16: 1.01, 64: 1.01}
        Nx80x80x3x85: {16: 1.01, 64: 0.992}
      4 of fp32 5HD to fp32 5HD:
        Nx2048x8x8: {16: 1.12, 64: 1.04}
        Nx1280x8x8: {16: 1.08, 64: 1}
        Nx768x17x17: {16: 0.997, 64: 1.03}
        Nx288x35x35: {16: 0.897, 64: 1}
        Nx256x35x35: {16: 0.94, 64: 1.04}
        Nx192x35x35: {16: 0.939, 64: 0.968}
      8 of fp16 to fp16:
        Nx20x20x3x4: {16: 1.02, 64: 0.894}
        Nx40x40x3x4: {16: 1.2, 64: 0.955}
        Nx80x80x3x4: {16: 0.979, 64: 1.16}
  ApplyRMSProp:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 576, error: 9.7%}
    range: {bytes: [450, 3.44e7], ns: [1700, 65300]}
    ns:
      bytes <= 1e5: 1685 + 27.35*root
      else: 7015 + 0.002008*bytes
    corrections:
      5 of fp16 5HD to fp16 5HD:
        1xN: {32: 0.956, 48: 0.997, 64: 0.891, 80: 1.08, 96: 1.03, 128: 0.912, 160: 1.02, 192: 0.919, 320: 1.07, 384: 0.916, 448: 1.08}
      5 of fp16 Z to fp16 Z:
        3200x768: 0.858
        Nx128: {768: 1.06, 896: 0.912}
        Nx192: {720: 0.909, 768: 0.981, 896: 1.01, 1120: 0.879, 1280: 1.01, 1344: 0.977, 1728: 1.09, 2048: 1.16}
        Nx384: {1152: 0.987, 1280: 1.04, 2048: 1.13, 2592: 1.01, 4032: 1.01}
        Nx448: {1280: 1.08, 2048: 1.07}
        Nx320: {1280: 0.925, 1728: 0.957, 2048: 0.996}
        Nx160: {768: 0.84, 1120: 0.901}
        Nx96: {576: 1.01, 864: 1.03}
        Nx64: {192: 0.976, 256: 1.04, 288: 0.93, 1200: 0.808}
        Nx48: {192: 1.01, 256: 1.09, 288: 1.08}
        Nx32: {144: 0.993, 192: 1.02, 288: 1.08}
        64x80: 0.977
      5 of fp16 to fp16:
        100: 1.43
        100xN: {768: 0.774, 2048: 0.953}
  Assign:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 1222, error: 26%}
    range: {bytes: [6, 1.42e7], ns: [1380, 13300]}
    ns: 1426 + 7.758*root
    corrections:
      2 of fp16 to fp16:
        1xNx768: {1: 0.842, 50: 1.21}
        768x3072: 0.998
        N: {768: 0.839, 1001: 1.04, 3072: 0.876}
        Nx768: {768: 0.766, 1001: 1.04, 3072: 1}
      2 of fp32 to fp32:
        scalar: 1.11
  AssignAdd:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 27, error: 3.4%}
    range: {bytes: [6, 6], ns: [1620, 1670]}
    ns: 1615 + 0.0008924*bytes
  AtomicAddrClean:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 3035, error: 5.3%}
    range: {bytes: [4, 3.54e8], ns: [1300, 327000]}
    cores: 32
    ns:
      height <= 220 and rank <= 4 and in_layout <= 1: 1507
      height <= 220 and rank <= 4: 1585 + 1.771*root + 0.001645*elements
      height <= 220: 2600 + 0.001552*bytes
      else: 1871 + 0.07286*ramp + 0.002848*elements
    corrections:
      1 of fp16 5HD to fp16:
        1xN: {32: 1, 48: 0.873, 64: 0.959, 80: 0.875, 96: 0.967, 128: 0.991, 160: 0.892, 192: 0.918, 256: 0.972, 320: 1.01, 384: 0.918, 448: 0.914}
        Nx128x40x40: {16: 9.85, 64: 29.2}
        Nx256x20x20: {16: 6.02, 64: 19.8}
      1 of fp16 NZ to fp16:
        Nx768: {1008: 0.995, 21136: 1.02}
      1 of fp16 Z to fp16:
        3200x768: 0.938
        Nx128: {128: 1.12, 256: 1, 512: 0.99, 576: 0.945, 768: 1.04, 896: 0.962, 1152: 0.984}
        Nx192: {720: 0.943, 768: 0.971, 896: 1.09, 1120: 0.992, 1280: 1.1, 1344: 1.11, 1728: 1.1, 2048: 0.931}
        Nx320: {1280: 1.02, 1728: 1.04, 2048: 1.11}
        Nx384: {1152: 0.944, 1280: 1.28, 2048: 1.03, 2592: 1.45, 4032: 0.98}
        Nx448: {1280: 0.986, 2048: 0.993}
        Nx160: {768: 0.968, 1120: 0.959}
        Nx96: {576: 1.04, 864: 0.986}
        Nx64: {64: 0.982, 128: 1.08, 192: 1.14, 256: 0.941, 288: 0.984, 576: 1.04, 784: 1.04, 1200: 1.02}
        Nx48: {192: 1.04, 256: 1.03, 288: 1.05}
        Nx32: {32: 0.917, 64: 0.964, 144: 0.962, 192: 1, 288: 0.981}
        Nx2048: {512: 0.979, 1024: 0.98}
        Nx512: {128: 1, 256: 0.963, 512: 1.04, 1024: 1, 2048: 0.954, 2304: 0.927, 4608: 0.959}
        Nx1024: {256: 0.964, 512: 1.01}
        Nx256: {64: 0.983, 128: 1.08, 256: 1.03, 512: 1.04, 1024: 0.981, 1152: 1.07, 2304: 1.02}
      1 of fp16 to fp16:
        Nx128x768: {64: 1.31, 256: 1.59}
        scalar: 0.909
        Nx768: {2: 1.08, 512: 0.929, 8192: 1.35, 21128: 0.742, 32768: 1.12}
        N: {255: 1.06, 768: 1.11}
        184965xN: {8: 1.02, 80: 1.1}
        Nx80x80x3x85: {16: 0.921, 64: 1}
        Nx40x40x3x85: {16: 1.13, 64: 0.958}
        Nx20x20x3x85: {16: 0.995, 64: 1.06}
        Nx4: {19200: 0.945, 76800: 1.18, 307200: 0.944, 1228800: 1.18}
        Nx20x20x3x4: {16: 0.825, 64: 1.3}
        Nx40x40x3x4: {16: 1.31, 64: 0.961}
        Nx80x80x3x4: {16: 0.916, 64: 1.16}
      1 of fp32 5HD to fp32:
        Nx32x149x149: {16: 1.03, 64: 1.03}
        Nx32x147x147: {16: 0.916, 64: 0.923}
        Nx64x147x147: {16: 0.975, 64: 1}
        Nx64x73x73: {16: 5.62, 64: 18.2}
        Nx80x73x73: {16: 0.965, 64: 1.07}
        Nx192x71x71: {16: 1.04, 64: 1.08}
        Nx192x35x35: {16: 4.91, 64: 13}
        Nx64x35x35: {16: 0.873, 64: 0.882}
        Nx48x35x35: {16: 0.865, 64: 0.924}
        Nx32x35x35: {16: 0.91, 64: 0.94}
        Nx96x35x35: {16: 0.905, 64: 0.945}
        Nx384x17x17: {16: 1.07, 64: 1.01}
        Nx96x17x17: {16: 0.863, 64: 0.863}
        Nx288x17x17: {16: 3.03, 64: 6.03}
        Nx128x17x17: {16: 0.894, 64: 0.932}
        Nx192x17x17: {16: 0.897, 64: 0.89}
        Nx160x17x17: {16: 0.906, 64: 0.94}
        Nx768x8x8: {16: 2.88, 64: 4.86}
        Nx320x8x8: {16: 1.01, 64: 1.07}
        Nx192x8x8: {16: 0.901, 64: 0.928}
        Nx448x8x8: {16: 0.937, 64: 0.911}
        Nx384x8x8: {16: 0.899, 64: 0.901}
        Nx768x17x17: {16: 6.9, 64: 18.8}
        Nx288x35x35: {16: 8.5, 64: 26.9}
        Nx64x112x112: {16: 1.04, 32: 1.06, 64: 1.05}
        Nx64x56x56: {16: 0.972, 32: 1.09, 64: 1.06}
        Nx256x56x56: {16: 1.03, 32: 1.12, 64: 1.04}
        Nx512x28x28: {16: 0.938, 32: 1.11, 64: 1.11}
        Nx128x56x56: {16: 1.02, 32: 1.07, 64: 1.05}
        Nx128x28x28: {16: 0.898, 32: 1.01, 64: 1.06}
        Nx1024x14x14: {16: 1.01, 32: 1.02, 64: 1.07}
        Nx256x28x28: {16: 1.01, 32: 1.14, 64: 1.14}
        Nx256x14x14: {16: 0.929, 32: 0.972, 64: 0.971}
        Nx2048x7x7: {16: 1.05, 32: 1.05, 64: 1.03}
        Nx512x14x14: {16: 1.05, 32: 0.999, 64: 1.11}
        Nx512x7x7: {16: 0.892, 32: 0.944, 64: 0.921}
        Nx256x20x20: {16: 14, 64: 40.1}
      1 of fp32 NZ to fp32:
        Nx768: {16: 1.03, 112: 0.999, 1008: 0.769, 21136: 0.754}
        112x2048: 0.98
        Nx12x64x64: {64: 0.891, 256: 1.02}
      1 of fp32 to fp32:
        Nx50x768: {64: 1.08, 256: 1.44}
  AvgPool:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 22, error: 15%}
    range: {bytes: [8520000, 1.81e8], ns: [21300, 507000]}
    ns: 0.002869*bytes
    corrections:
      1 of fp32 5HD to fp32 5HD:
        Nx192x35x35: {16: 1.11, 64: 1.07}
        Nx256x35x35: {16: 1.01, 64: 0.978}
        Nx768x17x17: {16: 0.854, 64: 0.99}
        Nx768x17x17 Nx768x5x5: {16: 0.894, 64: 1.24}
        Nx1280x8x8: {16: 0.707, 64: 1.25}
        Nx2048x8x8: {16: 0.957, 64: 1.24}
        Nx2048x8x8 Nx2048: {16: 1.03, 64: 0.878}
  AvgPoolGradVm:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 22, error: 12%}
    range: {bytes: [1.65e7, 2.71e8], ns: [25600, 257000]}
    ns: 0.2444*rows
    corrections:
      3 of fp32 5HD to fp32 5HD:
        Nx768x5x5 48x5x5x1x16x16 Nx768x17x17: {16: 1.4, 64: 1.25}
        Nx2048 128x8x8x1x16x16 Nx2048x8x8: {16: 0.8, 64: 0.327}
        Nx2048x8x8 128x3x3x1x16x16: {16: 1.07, 64: 1}
        Nx1280x8x8 80x3x3x1x16x16: {16: 1.17, 64: 0.998}
        Nx768x17x17 48x3x3x1x16x16: {16: 0.725, 64: 0.64}
        Nx288x35x35 18x3x3x1x16x16: {16: 1.01, 64: 0.973}
        Nx256x35x35 16x3x3x1x16x16: {16: 1.09, 64: 0.964}
        Nx192x35x35 12x3x3x1x16x16: {16: 1.04, 64: 0.97}
  BNTrainingReduce:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 118, error: 3.8%}
    range: {bytes: [3280000, 4.19e8], ns: [11900, 1010000]}
    ns: 0.00224*bytes + 3.303*root
    corrections:
      1 of fp16 5HD to fp16 5HD:
        Nx32x320x320 1x32: {16: 1.28, 64: 1.02}
        Nx64x160x160 1x64: {16: 1.23, 64: 1}
        Nx32x160x160 1x32: {16: 1.18, 64: 0.975}
        Nx128x80x80 1x128: {16: 1.02, 64: 0.858}
        Nx64x80x80 1x64: {16: 0.988, 64: 0.808}
        Nx256x40x40 1x256: {16: 0.994, 64: 0.808}
        Nx128x40x40 1x128: {16: 0.962, 64: 0.8}
        Nx512x20x20 1x512: {16: 0.986, 64: 1.03}
        Nx256x20x20 1x256: {16: 1.02, 64: 1.12}
  BNTrainingReduceGrad:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 445, error: 4.1%}
    range: {bytes: [2360000, 1.26e9], ns: [6850, 2530000]}
    ns:
      batch <= 50 and elements <= 6.5e6: 3227 + 0.006624*elements + 0.0002951*bytes + 4.463*planes/row
      batch <= 50: 0.009304*elements + 0.001263*elements*row_128s
      row_blocks <= 2: 3643 + 0.7185*planes + 0.002569*elements*out_row_8s
      else: 7529 + 0.004194*elements + 0.01342*elements/width
    corrections:
      7 of fp16 5HD to fp16 5HD:
        Nx512x20x20 1x512: {16: 0.996, 64: 1.03}
        Nx256x20x20 1x256: {16: 0.965, 64: 0.921}
        Nx256x40x40 1x256: {16: 1.01, 64: 0.941}
        Nx128x40x40 1x128: {16: 1.06, 64: 0.956}
        Nx128x80x80 1x128: {16: 1.14, 64: 1}
        Nx64x80x80 1x64: {16: 1, 64: 0.946}
        Nx64x160x160 1x64: {16: 1.03, 64: 1.05}
        Nx32x160x160 1x32: {16: 1.11, 64: 1.03}
        Nx32x320x320 1x32: {16: 0.996, 64: 1.1}
      7 of fp32 5HD to fp32 5HD:
        Nx192x8x8 1x192: {16: 0.987, 64: 1}
        Nx320x8x8 1x320: {16: 0.974, 64: 1.02}
        Nx384x8x8 1x384: {16: 0.952, 64: 0.965}
        Nx448x8x8 1x448: {16: 0.959, 64: 0.989}
        Nx192x17x17 1x192: {16: 1.01, 64: 1.01}
        Nx160x17x17 1x160: {16: 1.04, 64: 1}
        Nx128x17x17 1x128: {16: 1.02, 64: 0.973}
        Nx96x17x17 1x96: {16: 1.1, 64: 1.12}
        Nx384x17x17 1x384: {16: 1.03, 64: 1.07}
        Nx96x35x35 1x96: {16: 1.01, 64: 0.988}
        Nx64x35x35 1x64: {16: 0.998, 64: 0.95}
        Nx48x35x35 1x48: {16: 1.05, 64: 0.956}
        Nx32x35x35 1x32: {16: 1, 64: 1.02}
        Nx192x71x71 1x192: {16: 0.953, 64: 0.975}
        Nx80x73x73 1x80: {16: 1.02, 64: 1.02}
        Nx64x147x147 1x64: {16: 0.996, 64: 1.15}
        Nx32x147x147 1x32: {16: 0.994, 64: 1.13}
        Nx32x149x149 1x32: {16: 0.856, 64: 0.978}
        Nx2048x7x7 1x2048: {16: 1.01, 32: 1.02, 64: 1.02}
        Nx512x7x7 1x512: {16: 1, 32: 1.03, 64: 0.992}
        Nx512x14x14 1x512: {16: 1.01, 32: 1.02, 64: 0.998}
        Nx1024x14x14 1x1024: {16: 0.992, 32: 0.993, 64: 0.992}
        Nx256x14x14 1x256: {16: 0.979, 32: 0.879, 64: 1.02}
        Nx256x28x28 1x256: {16: 1.01, 32: 0.954, 64: 1.01}
        Nx512x28x28 1x512: {16: 0.995, 64: 1.01}
        Nx128x28x28 1x128: {16: 1, 32: 0.957, 64: 0.983}
        Nx128x56x56 1x128: {16: 0.998, 64: 0.991}
        Nx256x56x56 1x256: {16: 0.98, 64: 0.993}
        Nx64x56x56 1x64: {16: 0.986, 64: 0.975}
        Nx64x112x112 1x64: {16: 0.983, 64: 1}
  BNTrainingUpdate:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 130, error: 23%}
    range: {bytes: [6560000, 8.39e8], ns: [13500, 2550000]}
    cores: 32
    ns:
      second_elements <= 90: 0.003902*in_bytes*batch_waste
      else: 0.3236*planes + 0.0005631*in_bytes + 0.01218*elements/width
    corrections:
      7 of fp16 5HD to fp16 5HD:
        Nx32x320x320 1x32: {16: 3.11, 64: 0.985}
        Nx64x160x160 1x64: {16: 1.57, 64: 0.961}
        Nx32x160x160 1x32: {16: 3.11, 64: 0.932}
        Nx128x80x80 1x128: {16: 1.74, 64: 1}
        Nx256x40x40 1x256: {16: 0.692, 64: 0.996}
        Nx128x40x40 1x128: {16: 1.27, 64: 1.06}
        Nx512x20x20 1x512: {16: 0.969, 64: 0.954}
        Nx256x20x20 1x256: {16: 1.03, 64: 0.889}
      7 of fp32 5HD to fp32 5HD:
        Nx256x56x56 1x256: {16: 1.04, 32: 1.03, 64: 0.756}
        Nx512x28x28 1x512: {16: 1.06, 32: 1.01, 64: 0.736}
        Nx1024x14x14 1x1024: {16: 0.986, 32: 0.996, 64: 0.714}
        Nx2048x7x7 1x2048: {16: 1.16, 32: 1.28, 64: 0.91}
  BNTrainingUpdateGrad:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 465, error: 4.5%}
    range: {bytes: [1570000, 8.39e8], ns: [11800, 1550000]}
    cores: 32
    ns:
      planes <= 1800: 0.002532*bytes + 0.003986*elements*batch_waste
      out_bytes <= 1900: 7746 + 0.4033*planes + 0.008137*elements*batch_waste
      else: 0.7134*planes + 0.005594*elements + 7394*root/channels
    corrections:
      4 of fp16 5HD to fp16 5HD:
        Nx512x20x20 1x512: {16: 1.01, 64: 1.27}
        Nx256x20x20 1x256: {16: 0.862, 64: 0.822}
        Nx256x40x40 1x256: {16: 1.09, 64: 0.872}
        Nx128x40x40 1x128: {16: 1.05, 64: 0.719}
        Nx128x80x80 1x128: {16: 1.04, 64: 0.945}
        Nx64x80x80 1x64: {16: 0.986, 64: 0.892}
        Nx64x160x160 1x64: {16: 1, 64: 0.931}
        Nx32x320x320 1x32: {16: 0.998, 64: 0.904}
      4 of fp32 5HD to fp16 5HD:
        Nx192x8x8 1x192: {16: 0.966, 64: 0.913}
        Nx320x8x8 1x320: {16: 1.09, 64: 0.985}
        Nx448x8x8 1x448: {16: 1.07, 64: 1.01}
        Nx192x17x17 1x192: {16: 0.961, 64: 1.1}
        Nx160x17x17 1x160: {16: 0.934, 64: 1.09}
        Nx128x17x17 1x128: {16: 0.913, 64: 1.06}
        Nx96x17x17 1x96: {16: 1.21, 64: 1.15}
        Nx384x17x17 1x384: {16: 1.16, 64: 1.15}
        Nx96x35x35 1x96: {16: 0.915, 64: 0.97}
        Nx64x35x35 1x64: {16: 0.944, 64: 0.94}
        Nx48x35x35 1x48: {16: 0.987, 64: 0.95}
        Nx32x35x35 1x32: {16: 1.04, 64: 0.989}
        Nx192x71x71 1x192: {16: 2.26, 64: 0.99}
        Nx80x73x73 1x80: {16: 1.51, 64: 0.998}
        Nx64x147x147 1x64: {16: 1.02, 64: 1.05}
        Nx32x147x147 1x32: {16: 1.03, 64: 1.05}
        Nx32x149x149 1x32: {16: 1, 64: 1.05}
        Nx2048x7x7 1x2048: {16: 1.01, 32: 0.978, 64: 0.974}
        Nx512x7x7 1x512: {16: 1, 32: 1.05, 64: 1.1}
        Nx512x14x14 1x512: {16: 0.875, 32: 0.947, 64: 1.05}
        Nx1024x14x14 1x1024: {16: 0.96, 32: 0.988, 64: 1.03}
        Nx256x14x14 1x256: {16: 1.01, 32: 0.95, 64: 0.991}
        Nx256x28x28 1x256: {16: 1.11, 32: 1.08, 64: 0.851}
        Nx512x28x28 1x512: {16: 0.872, 32: 0.983, 64: 1.09}
        Nx128x28x28 1x128: {16: 1.03, 32: 1.02, 64: 0.829}
        Nx128x56x56 1x128: {16: 1.22, 32: 1.16, 64: 0.894}
        Nx256x56x56 1x256: {16: 1.24, 32: 1.18, 64: 0.9}
        Nx64x56x56 1x64: {16: 0.767, 32: 1.13, 64: 0.883}
        Nx64x112x112 1x64: {16: 0.856, 32: 1.2, 64: 0.958}
  BatchMatMul:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 264, error: 12%}
    range: {bytes: [3.77e7, 4.03e8], ns: [23100, 219000], flops: 6.44e9}
    ns: 0.0005072*bytes
    corrections:
      2 of fp32 NZ to fp32 NZ:
        Nx12x128x128 Nx12x128x64: {64: 0.65, 256: 0.961}
        Nx12x128x64 Nx12x128x128: {64: 0.918, 256: 1.07}
        Nx12x64x64: {64: 1.21, 256: 1.07}
  BiasAdd:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 6, error: 34%}
    range: {bytes: [6550000, 4.19e8], ns: [12500, 817000]}
    ns: 0.001788*bytes
    corrections:
      2 of fp16 5HD to fp16 5HD:
        Nx256x80x80 1x256: {16: 1.02, 64: 1.09}
        Nx256x40x40 1x256: {16: 0.709, 64: 0.983}
        Nx256x20x20 1x256: {16: 1.07, 64: 0.771}
  BiasAddGrad:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 326, error: 7.6%}
    range: {bytes: [520, 4.03e8], ns: [3170, 1120000]}
    ns:
      out_align <= 6: 3302 + 5.157*planes + 0.00489*bytes*row_128s
      else: 6729 + 0.000639*bytes
    corrections:
      1 of fp16 to fp16:
        Nx255x20x20 255: {16: 0.95, 64: 1.54}
        Nx255x40x40 255: {16: 0.465, 64: 1.04}
        Nx255x80x80 255: {16: 0.561, 64: 1.01}
      1 of fp32 NZ to fp32:
        Nx768 768: {1280: 0.625, 5120: 0.731, 8192: 0.752, 32768: 0.927}
        Nx3072 3072: {8192: 0.834, 32768: 0.874}
        Nx128 128: {12000: 1.17, 16000: 1.32, 20000: 1.4}
        Nx256 256: {12000: 0.892, 16000: 0.96, 20000: 0.96}
        Nx512 512: {12000: 1.01, 16000: 1.06, 20000: 1.15}
        Nx1024 1024: {12000: 0.921, 16000: 1, 20000: 0.989}
      1 of fp32 to fp32:
        Nx2 2: {64: 1.64, 256: 5.36}
        Nx768 768: {64: 0.604, 256: 0.728, 3136: 1.46, 3200: 1.4, 12544: 1.84, 12800: 1.87}
        N: {12000: 0.894, 16000: 0.998, 20000: 1.18}
        Nx100 100: {16: 0.621, 32: 0.984, 64: 1.57}
        Nx1001 1001: {64: 1.05, 256: 0.994}
        Nx3072 3072: {3200: 1.07, 12800: 1.16}
  Cast:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 2579, error: 12%}
    range: {bytes: [4, 1.26e9], ns: [1330, 1260000]}
    ns:
      in_bytes <= 50000: 1580 + 0.04068*in_bytes
      in_bytes <= 3e7 and height <= 200: 4246 + 0.0003963*bytes
      in_bytes <= 5.3e7 and height <= 200: 0.0004723*bytes + 0.0003613*out_bytes
      in_bytes <= 5.3e7: 3905 + 0.001616*out_bytes
      bytes <= 2.28e8: 24.93*root
      else: 0.0009662*bytes
    corrections:
      1 of fp16 5HD to fp32 5HD:
        Nx16x320x320: {16: 0.652, 64: 1.03}
        Nx32x320x320: {16: 0.971, 64: 1.04}
        Nx64x160x160: {16: 0.999, 64: 1.03}
        Nx32x160x160: {16: 1, 64: 1.05}
        Nx128x80x80: {16: 0.986, 64: 0.978}
        Nx64x80x80: {16: 0.927, 64: 0.996}
        Nx256x40x40: {16: 0.941, 64: 0.995}
        Nx512x20x20: {16: 1.07, 64: 0.993}
        Nx256x20x20: {16: 0.973, 64: 0.949}
        Nx512x40x40: {16: 1.05, 64: 0.978}
        Nx256x80x80: {16: 0.999, 64: 1.03}
      1 of fp16 Z to fp32 Z:
        Nx32: {32: 1.01, 64: 1.03, 144: 1.24, 192: 0.964, 288: 0.955}
        Nx64: {64: 1.03, 128: 0.894, 192: 0.972, 256: 0.996, 288: 0.939, 576: 1.15, 784: 1.02, 1200: 0.835}
        64x80: 0.995
        Nx192: {720: 0.939, 768: 0.956, 896: 0.976, 1120: 0.895, 1280: 0.957, 1344: 1, 1728: 1.03, 2048: 0.933}
        Nx48: {192: 0.92, 256: 0.974, 288: 1.17}
        Nx96: {576: 1.09, 864: 1.04}
        Nx384: {1152: 1.02, 1280: 0.971, 2048: 1, 2592: 1.15, 4032: 1.15}
        Nx128: {128: 1, 256: 1.15, 512: 1.07, 576: 0.977, 768: 0.967, 896: 0.977, 1152: 0.978}
        Nx160: {768: 0.829, 1120: 0.998}
        Nx320: {1280: 0.947, 1728: 0.979, 2048: 1.12}
        Nx448: {1280: 1.08, 2048: 0.947}
        3200x768: 1.05
        Nx256: {64: 0.92, 128: 1.11, 256: 1.11, 512: 1.05, 1024: 1.01, 1152: 0.922, 2304: 1.05}
        Nx512: {128: 1.11, 256: 0.987, 512: 0.937, 1024: 0.982, 2048: 1.04, 2304: 1.08, 4608: 1.19}
        Nx1024: {256: 1, 512: 0.999}
        Nx2048: {512: 1.08, 1024: 1.18}
      1 of fp16 to fp32:
        Nx768: {2: 1.04, 64: 1.13, 100: 0.971, 256: 0.808, 768: 0.945, 1001: 1.09, 1280: 0.582, 3072: 1.02, 5120: 0.436, 21128: 0.957}
        768x3072: 1.04
        Nx128x768: {64: 1.03, 256: 1.11}
        N: {2: 1.02, 100: 1.19, 128: 1.05, 256: 1.02, 512: 1.04, 768: 0.948, 1001: 1.15, 1024: 1.03, 3072: 1.07, 12000: 1.05, 16000: 1.08, 20000: 1.13}
        Nx1x1x128: {64: 0.902, 256: 1.01}
        Nx2: {64: 1.03, 256: 1.04}
        Nx21128: {1280: 0.971, 5120: 0.947}
        256x128: 1.05
        512x256: 1.07
        1024x512: 0.912
        3120x1024: 0.938
        Nx3120: {12000: 1.08, 16000: 1.05, 20000: 0.912}
        Nx3x299x299: {16: 1.03, 64: 0.953}
        100x2048: 1.17
        Nx100: {16: 1, 32: 0.994, 64: 1.14}
        Nx3x224x224: {16: 0.998, 32: 1.03, 64: 0.806, 256: 1.06}
        Nx50x768: {1: 0.832, 64: 0.93, 256: 0.97}
        1x1x768: 0.966
        Nx12x50x64: {64: 0.965, 256: 0.982}
        Nx1001: {64: 1.05, 256: 0.828}
      1 of fp32 5HD to fp16 5HD:
        Nx32x320x320: {16: 0.958, 64: 1.01}
        Nx64x160x160: {16: 0.975, 64: 1}
        Nx32x160x160: {16: 1.04, 64: 0.975}
        Nx128x80x80: {16: 0.954, 64: 0.978}
        Nx64x80x80: {16: 1.25, 64: 1}
        Nx256x40x40: {16: 1.08, 64: 0.988}
        Nx128x40x40: {16: 1.16, 64: 1.08}
        Nx512x20x20: {16: 1.01, 64: 0.961}
        Nx256x20x20: {16: 1.19, 64: 1.35}
        Nx256x80x80: {16: 1.09, 64: 1.02}
        Nx512x40x40: {16: 0.999, 64: 0.981}
      1 of fp32 NZ to fp16 NZ:
        Nx16: {12000: 0.964, 16000: 1.02, 20000: 1.07}
      1 of fp32 to fp16:
        Nx128x768: {64: 1.14, 256: 1.02}
        Nx2: {64: 0.931, 256: 0.958}
        N: {2: 0.962, 100: 1.07, 128: 0.974, 256: 0.932, 512: 0.973, 768: 0.919, 1001: 1.09, 1024: 1.02, 3072: 0.945}
        Nx100: {16: 0.962, 32: 1.06, 64: 1.1}
        Nx50x768: {1: 0.969, 64: 0.922, 256: 0.857}
        Nx12x50x64: {64: 0.994, 256: 1.34}
        Nx1001: {64: 1.09, 256: 1.11}
        Nx80x80x3: {16: 0.959, 64: 0.897}
        Nx40x40x3: {16: 0.985, 64: 0.982}
        Nx20x20x3: {16: 0.852, 64: 0.88}
      1 of int16 to fp16:
        Nx1x128: {64: 1.18, 256: 1.17}
        scalar: 0.84
  ClipByNormNoDivSum:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 412, error: 7%}
    range: {bytes: [10, 10], ns: [1650, 1720]}
    ns: 1645 + 0.000909*bytes
  ClipByValue:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 6, error: 3.3%}
    range: {bytes: [76800, 4920000], ns: [4210, 10900]}
    ns: 4175 + 0.001376*bytes
    corrections:
      3 of fp16 to fp16:
        N: {19200: 0.983, 76800: 1.01, 307200: 1.01, 1228800: 0.996}
  Concat:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 76, error: 28%}
    range: {bytes: [307000, 4.19e8], ns: [4730, 824000]}
    ns: 4577 + 0.0119*elements/width
    corrections:
      2 of fp16 5HD to fp16 5HD:
        Nx32x160x160 Nx64x160x160: {16: 0.995, 64: 1.31}
        Nx64x80x80 Nx128x80x80: {16: 0.656, 64: 1.23}
        Nx128x40x40 Nx256x40x40: {16: 0.667, 64: 1.02}
        Nx256x20x20 Nx512x20x20: {16: 0.688, 64: 0.733}
        Nx256x40x40 Nx512x40x40: {16: 1.03, 64: 1.24}
        Nx128x80x80 Nx256x80x80: {16: 1.01, 64: 1.31}
      2 of fp16 to fp16:
        Nx80x80x3x2 Nx80x80x3x4: {16: 0.748, 64: 0.76}
        Nx40x40x3x2 Nx40x40x3x4: {16: 0.902, 64: 1.03}
        Nx20x20x3x2 Nx20x20x3x4: {16: 0.94, 64: 0.908}
      2 of fp32 5HD to fp32 5HD:
        Nx384x8x8 Nx768x8x8: {16: 1.16, 64: 0.651}
      2 of fp32 to fp32:
        Nx1x768 Nx49x768 Nx50x768: {64: 0.649, 256: 0.654}
      3 of fp32 5HD to fp32 5HD:
        Nx384x17x17 Nx96x17x17 Nx288x17x17 Nx768x17x17: {16: 0.967, 64: 0.939}
        Nx320x8x8 Nx192x8x8 Nx768x8x8 Nx1280x8x8: {16: 1.57, 64: 0.668}
      4 of fp16 5HD to fp16 5HD:
        Nx256x20x20 Nx1024x20x20: {16: 0.893, 64: 1.24}
      4 of fp16 to fp16:
        Nx80x80x3 Nx80x80x3x4: {16: 1.01, 64: 1.01}
        Nx40x40x3 Nx40x40x3x4: {16: 1.03, 64: 1.04}
        Nx20x20x3 Nx20x20x3x4: {16: 1.14, 64: 1.01}
      4 of fp32 5HD to fp32 5HD:
        Nx64x35x35 Nx96x35x35 Nx32x35x35 Nx256x35x35: {16: 1.05, 64: 1}
        Nx64x35x35 Nx96x35x35 Nx288x35x35: {16: 1.01, 64: 1.06}
        Nx192x17x17 Nx768x17x17: {16: 1.01, 64: 0.648}
        Nx320x8x8 Nx768x8x8 Nx192x8x8 Nx2048x8x8: {16: 1.47, 64: 0.595}
  ConfusionSoftmaxGrad:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 24, error: 16%}
    range: {bytes: [3.77e7, 1.51e8], ns: [69300, 225000]}
    ns: 17200 + 0.001379*bytes
  ConfusionTransposeD:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 194, error: 42%}
    range: {bytes: [5.03e7, 3.08e8], ns: [16100, 241000]}
    ns: 0.0005106*bytes
    corrections:
      1 of fp32 NZ to fp32 NZ:
        32768x768 256x12x128x64: 0.976
        256x12x128x64 32768x768: 1.03
        8192x768 64x12x128x64: 0.679
        64x12x128x64 8192x768: 0.628
      1 of fp32 to fp32:
        Nx3x224x224 Nx7x7x3x32x32: {64: 1.67, 256: 1.53}
  Conv2D:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 128, error: 9.8%}
    range: {bytes: [1830000, 1.26e9], ns: [6650, 901000], flops: 6.04e10}
    ns: 0.0002143*bytes + 7.315e-6*flops + 0.05782*second_elements
    corrections:
      2 of fp32 5HD to fp32 5HD:
        Nx768x5x5 768x128 Nx128x5x5: {16: 0.999, 64: 1.47}
        Nx128x5x5 3200x768 Nx768: {16: 0.52, 64: 1.95}
        Nx16x320x320 144x32 Nx32x320x320: {16: 0.944, 64: 1.27}
        Nx32x320x320 288x64 Nx64x160x160: {16: 0.923, 64: 1.04}
        Nx64x160x160 64x32 Nx32x160x160: {16: 1.87, 64: 1.75}
        Nx32x160x160 32x32: {16: 0.99, 64: 1.6}
        Nx32x160x160 288x32: {16: 1.02, 64: 0.972}
        Nx64x160x160 64x64: {16: 1.06, 64: 1.47}
        Nx64x160x160 576x128 Nx128x80x80: {16: 0.979, 64: 0.911}
        Nx128x80x80 128x64 Nx64x80x80: {16: 0.79, 64: 1.23}
        Nx64x80x80 64x64: {16: 1.01, 64: 0.957}
        Nx64x80x80 576x64: {16: 1.04, 64: 0.991}
        Nx128x80x80 128x128: {16: 0.688, 64: 0.999}
        Nx128x80x80 1152x256 Nx256x40x40: {16: 1.04, 64: 1.09}
        Nx256x40x40 256x128 Nx128x40x40: {16: 0.888, 64: 0.765}
        Nx128x40x40 128x128: {16: 1.16, 64: 0.718}
        Nx128x40x40 1152x128: {16: 1.07, 64: 1.11}
        Nx256x40x40 256x256: {16: 0.857, 64: 0.844}
        Nx256x40x40 2304x512 Nx512x20x20: {16: 1.06, 64: 1.47}
        Nx512x20x20 512x256 Nx256x20x20: {16: 0.881, 64: 1.17}
        Nx1024x20x20 1024x512 Nx512x20x20: {16: 0.825, 64: 1.06}
        Nx256x20x20 256x256: {16: 1.08, 64: 1.1}
        Nx256x20x20 2304x256: {16: 0.789, 64: 1.05}
        Nx512x20x20 512x512: {16: 0.909, 64: 0.951}
        Nx512x40x40 512x128 Nx128x40x40: {16: 0.784, 64: 0.778}
        Nx256x80x80 256x64 Nx64x80x80: {16: 0.757, 64: 1.17}
        Nx128x80x80 1152x128 Nx128x40x40: {16: 1.01, 64: 0.986}
        Nx128x80x80 128x256 Nx256x80x80: {16: 0.865, 64: 0.922}
        Nx256x40x40 2304x256 Nx256x20x20: {16: 0.865, 64: 1.07}
  Conv2DBackpropFilter:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 455, error: 13%}
    range: {bytes: [1630000, 1.26e9], ns: [9460, 1650000], flops: 8.92e10}
    cores: 32
    ns:
      out_row <= 55: 0.0003607*bytes + 2.415e-5*flops
      row <= 7: 0.002541*bytes*batch_waste
      row <= 10: 2.09e-5*flops + 5.208*out_rows
      else: 4397 + 0.0004948*bytes + 6.998e-6*flops + 0.01494*out_bytes
    corrections:
      2 of fp32 5HD to fp16 Z:
        Nx768 Nx128x5x5 3200x768: {16: 1.46, 64: 3.75}
        Nx128x5x5 Nx768x5x5 768x128: {16: 1.14, 64: 1.05}
        Nx192x8x8 Nx2048x8x8 2048x192: {16: 0.933, 64: 0.957}
        Nx320x8x8 Nx2048x8x8 2048x320: {16: 0.952, 64: 1.06}
        Nx384x8x8 Nx2048x8x8 2048x384: {16: 0.996, 64: 1.01}
        Nx192x8x8 Nx1280x8x8 1280x192: {16: 1.08, 64: 0.988}
        Nx320x8x8 Nx1280x8x8 1280x320: {16: 1.02, 64: 0.997}
        Nx384x8x8 Nx1280x8x8 1280x384: {16: 1.02, 64: 0.991}
        Nx448x8x8 Nx1280x8x8 1280x448: {16: 1.05, 64: 0.989}
        Nx192x8x8 Nx192x17x17 1728x192: {16: 0.987, 64: 1.32}
        Nx320x8x8 Nx192x17x17 1728x320: {16: 1.09, 64: 1.45}
        Nx192x17x17 1344x192: {16: 0.897, 64: 1.12}
        Nx192x17x17 Nx768x17x17 768x192: {16: 0.886, 64: 1.06}
        Nx192x17x17 Nx160x17x17 1120x192: {16: 0.968, 64: 1.09}
        Nx160x17x17 1120x160: {16: 0.966, 64: 1.09}
        Nx160x17x17 Nx768x17x17 768x160: {16: 0.96, 64: 0.959}
        Nx192x17x17 Nx128x17x17 896x192: {16: 1.13, 64: 1.1}
        Nx128x17x17 896x128: {16: 1.11, 64: 1.1}
        Nx128x17x17 Nx768x17x17 768x128: {16: 0.949, 64: 0.921}
        Nx96x17x17 Nx96x35x35 864x96: {16: 1.21, 64: 0.954}
        Nx384x17x17 Nx288x35x35 2592x384: {16: 0.745, 64: 1.08}
        Nx96x35x35 Nx64x35x35 576x96: {16: 1.37, 64: 1.05}
        Nx64x35x35 Nx288x35x35 288x64: {16: 1.04, 64: 1.08}
        Nx96x35x35 864x96: {16: 0.842, 64: 1.11}
        Nx64x35x35 Nx48x35x35 1200x64: {16: 0.895, 64: 1.11}
        Nx48x35x35 Nx288x35x35 288x48: {16: 0.97, 64: 1.05}
        Nx64x35x35 Nx256x35x35 256x64: {16: 1.04, 64: 1.16}
        Nx48x35x35 Nx256x35x35 256x48: {16: 0.961, 64: 1.01}
        Nx32x35x35 Nx192x35x35 192x32: {16: 1.51, 64: 1.01}
        Nx64x35x35 Nx192x35x35 192x64: {16: 0.684, 64: 1.1}
        Nx48x35x35 Nx192x35x35 192x48: {16: 0.993, 64: 1.06}
        Nx192x71x71 Nx80x73x73 720x192: {16: 0.729, 64: 1.1}
        Nx80x73x73 Nx64x73x73 64x80: {16: 2.28, 64: 1.19}
        Nx64x147x147 Nx32x147x147 288x64: {16: 1.07, 64: 1.05}
        Nx32x147x147 Nx32x149x149 288x32: {16: 1.1, 64: 1.1}
        Nx32x149x149 Nx16x299x299 144x32: {16: 1.44, 64: 1.41}
        Nx2048x7x7 Nx512x7x7 512x2048: {16: 1.29, 32: 0.9, 64: 0.946}
        Nx512x7x7 4608x512: {16: 1.17, 32: 0.662, 64: 0.922}
        Nx512x7x7 Nx2048x7x7 2048x512: {16: 1.06, 32: 0.904, 64: 0.945}
        Nx2048x7x7 Nx1024x14x14 1024x2048: {16: 1.16, 32: 0.822, 64: 1.53}
        Nx512x7x7 Nx512x14x14 4608x512: {16: 1.4, 32: 0.67, 64: 0.882}
        Nx512x14x14 Nx1024x14x14 1024x512: {16: 0.963, 32: 0.705, 64: 0.918}
        Nx1024x14x14 Nx256x14x14 256x1024: {16: 0.857, 32: 0.745, 64: 0.811}
        Nx256x14x14 2304x256: {16: 1.01, 32: 0.756, 64: 1.02}
        Nx256x14x14 Nx1024x14x14 1024x256: {16: 0.87, 32: 0.724, 64: 0.797}
        Nx1024x14x14 Nx512x28x28 512x1024: {16: 1.01, 32: 0.983, 64: 1.03}
        Nx256x14x14 Nx256x28x28 2304x256: {16: 0.91, 32: 0.923, 64: 0.914}
        Nx256x28x28 Nx512x28x28 512x256: {16: 1.54, 32: 0.577, 64: 0.624}
        Nx512x28x28 Nx128x28x28 128x512: {16: 1.15, 64: 0.636}
        Nx128x28x28 1152x128: {16: 1.46, 32: 0.676, 64: 0.995}
        Nx128x28x28 Nx512x28x28 512x128: {16: 1.3, 64: 0.876}
        Nx512x28x28 Nx256x56x56 256x512: {16: 1.09, 64: 0.611}
        Nx128x28x28 Nx128x56x56 1152x128: {16: 0.994, 32: 0.9, 64: 0.991}
        Nx128x56x56 Nx256x56x56 256x128: {16: 1.2, 64: 0.549}
        Nx256x56x56 Nx64x56x56 64x256: {16: 1.07, 64: 0.611}
        Nx64x56x56 576x64: {16: 1.11, 64: 0.968}
        Nx64x56x56 Nx256x56x56 256x64: {16: 1.25, 64: 0.714}
        Nx64x56x56 64x64: {16: 0.991, 64: 0.699}
        Nx64x112x112 Nx16x224x224 784x64: {16: 0.956, 64: 0.975}
        Nx256x20x20 Nx512x20x20 512x256: {16: 0.966, 64: 0.825}
        Nx512x20x20 512x512: {16: 1.09, 64: 0.994}
        Nx256x20x20 2304x256: {16: 0.994, 64: 1.13}
        Nx256x20x20 256x256: {16: 0.898, 64: 0.75}
        Nx256x20x20 Nx256x40x40 2304x256: {16: 0.928, 64: 1.06}
        Nx256x40x40 256x256: {16: 0.708, 64: 0.711}
        Nx128x40x40 1152x128: {16: 2.31, 64: 1.02}
        Nx128x40x40 Nx256x40x40 256x128: {16: 1.44, 64: 1.39}
        Nx128x40x40 128x128: {16: 1.24, 64: 1.19}
        Nx128x40x40 Nx128x80x80 1152x128: {16: 0.992, 64: 0.88}
        Nx256x80x80 Nx128x80x80 128x256: {16: 1.42, 64: 2.31}
        Nx128x80x80 128x128: {16: 1.48, 64: 0.937}
        Nx64x80x80 576x64: {16: 0.937, 64: 0.979}
        Nx64x80x80 Nx256x80x80 256x64: {16: 1.01, 64: 1.19}
        Nx64x80x80 64x64: {16: 0.689, 64: 0.784}
        Nx128x40x40 Nx512x40x40 512x128: {16: 1.32, 64: 1.37}
        Nx512x20x20 Nx1024x20x20 1024x512: {16: 1.16, 64: 1.08}
        Nx512x20x20 Nx256x40x40 2304x512: {16: 0.98, 64: 1.16}
        Nx256x40x40 Nx128x80x80 1152x256: {16: 1.08, 64: 1.02}
        Nx64x80x80 Nx128x80x80 128x64: {16: 0.743, 64: 0.988}
        Nx128x80x80 Nx64x160x160 576x128: {16: 1.15, 64: 1.15}
        Nx64x160x160 64x64: {16: 0.651, 64: 1.05}
        Nx32x160x160 288x32: {16: 0.983, 64: 0.95}
        Nx32x160x160 Nx64x160x160 64x32: {16: 0.777, 64: 0.932}
        Nx32x160x160 32x32: {16: 0.948, 64: 1.02}
        Nx64x160x160 Nx32x320x320 288x64: {16: 0.878, 64: 0.939}
        Nx32x320x320 Nx16x320x320 144x32: {16: 0.886, 64: 0.864}
  Conv2DBackpropInput:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 231, error: 12%}
    range: {bytes: [1830000, 1.26e9], ns: [7230, 2760000], flops: 6.04e10}
    ns:
      second_elements <= 280000 and flops <= 1.4e10 and rows <= 240000: 5661 + 8.463e-6*flops + 0.0001276*bytes
      second_elements <= 280000 and flops <= 1.4e10: 0.0003423*bytes + 0.1581*second_elements + 0.0008201*first_elements
      second_elements <= 280000: 0.004055*out_bytes
      out_row <= 30: 1.005*bytes/channels + 0.01131*bytes*row_128s/out_row
      else: 4.494e-5*flops
    corrections:
      2 of fp32 5HD to fp32 5HD:
        Nx768 3200x768 Nx128x5x5: {16: 0.773, 64: 3.16}
        Nx128x5x5 768x128 Nx768x5x5: {16: 1.1, 64: 0.748}
        Nx192x8x8 2048x192 Nx2048x8x8: {16: 0.938, 64: 0.987}
        Nx320x8x8 2048x320 Nx2048x8x8: {16: 1.11, 64: 1.38}
        Nx384x8x8 1152x384: {16: 0.738, 64: 0.978}
        Nx384x8x8 2048x384 Nx2048x8x8: {16: 1.05, 64: 0.895}
        Nx192x8x8 1280x192 Nx1280x8x8: {16: 1.27, 64: 1}
        Nx320x8x8 1280x320 Nx1280x8x8: {16: 1.1, 64: 1.17}
        Nx384x8x8 1280x384 Nx1280x8x8: {16: 0.937, 64: 0.646}
        Nx448x8x8 1280x448 Nx1280x8x8: {16: 1.23, 64: 1.01}
        Nx192x17x17 768x192 Nx768x17x17: {16: 0.994, 64: 1.03}
        Nx160x17x17 768x160 Nx768x17x17: {16: 1.03, 64: 1.04}
        Nx128x17x17 768x128 Nx768x17x17: {16: 1.04, 64: 0.998}
        Nx384x17x17 2592x384 Nx288x35x35: {16: 1.55, 64: 0.951}
        Nx64x35x35 288x64 Nx288x35x35: {16: 1.06, 64: 0.95}
        Nx48x35x35 288x48 Nx288x35x35: {16: 1, 64: 1.06}
        Nx64x35x35 256x64 Nx256x35x35: {16: 1.03, 64: 1.06}
        Nx48x35x35 256x48 Nx256x35x35: {16: 0.937, 64: 1}
        Nx32x35x35 192x32 Nx192x35x35: {16: 1.08, 64: 0.883}
        Nx64x35x35 192x64 Nx192x35x35: {16: 0.933, 64: 0.9}
        Nx48x35x35 192x48 Nx192x35x35: {16: 0.949, 64: 0.919}
        Nx80x73x73 64x80 Nx64x73x73: {16: 2.13, 64: 1.46}
        Nx512x14x14 1024x512 Nx1024x14x14: {16: 1, 32: 0.936, 64: 0.794}
        Nx256x28x28 512x256 Nx512x28x28: {16: 0.975, 32: 0.759, 64: 1.1}
        Nx128x56x56 256x128 Nx256x56x56: {16: 0.993, 32: 0.726, 64: 1.12}
        Nx256x56x56 64x256 Nx64x56x56: {16: 0.828, 32: 0.993, 64: 0.991}
        Nx64x56x56 64x64: {16: 0.911, 32: 0.737, 64: 1.11}
        Nx256x20x20 512x256 Nx512x20x20: {16: 0.901, 64: 0.979}
        Nx512x20x20 512x512: {16: 1.05, 64: 1.12}
        Nx256x20x20 2304x256: {16: 1.09, 64: 0.894}
        Nx256x20x20 256x256: {16: 0.887, 64: 0.922}
        Nx256x20x20 2304x256 Nx256x40x40: {16: 0.983, 64: 0.763}
        Nx256x40x40 256x256: {16: 1, 64: 1.23}
        Nx128x40x40 1152x128: {16: 1.01, 64: 0.999}
        Nx128x40x40 256x128 Nx256x40x40: {16: 0.92, 64: 0.892}
        Nx128x40x40 128x128: {16: 0.812, 64: 0.722}
        Nx128x40x40 1152x128 Nx128x80x80: {16: 4.67, 64: 1.28}
        Nx256x80x80 128x256 Nx128x80x80: {16: 1.26, 64: 0.431}
        Nx128x80x80 128x128: {16: 0.88, 64: 1.03}
        Nx64x80x80 576x64: {16: 1, 64: 0.52}
        Nx64x80x80 256x64 Nx256x80x80: {16: 0.952, 64: 1.06}
        Nx64x80x80 64x64: {16: 0.822, 64: 0.879}
        Nx128x40x40 512x128 Nx512x40x40: {16: 1.05, 64: 1.14}
        Nx512x20x20 1024x512 Nx1024x20x20: {16: 1.1, 64: 1.18}
        Nx512x20x20 2304x512 Nx256x40x40: {16: 1.07, 64: 1.02}
        Nx256x40x40 1152x256 Nx128x80x80: {16: 1.06, 64: 0.773}
        Nx64x80x80 128x64 Nx128x80x80: {16: 0.971, 64: 0.9}
        Nx128x80x80 576x128 Nx64x160x160: {16: 2, 64: 1.21}
        Nx64x160x160 64x64: {16: 1.4, 64: 1.05}
        Nx32x160x160 288x32: {16: 1.04, 64: 0.382}
        Nx32x160x160 64x32 Nx64x160x160: {16: 1.08, 64: 1.03}
        Nx32x160x160 32x32: {16: 1.02, 64: 0.912}
        Nx64x160x160 288x64 Nx32x320x320: {16: 1.04, 64: 0.792}
  DropoutDoMask:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 300, error: 7.2%}
    range: {bytes: [279000, 4.28e8], ns: [4540, 324000]}
    ns: 4069 + 0.004069*elements
    corrections:
      3 of fp16 to fp16:
        256x128x768 3145728: 3.05
        64x128x768 786432: 2.77
      3 of fp32 NZ to fp32 NZ:
        256x12x128x128 6291456: 1.09
        32768x768 3145728: 1.01
        64x12x128x128 1572864: 0.988
        8192x768 786432: 0.937
      3 of fp32 to fp32:
        16x2048 4096: 1.17
        64x2048 16384: 0.986
        256x50x768 1228800: 0.882
        256x50x3072 4915200: 1.06
        64x50x3072 1228800: 0.938
  Equal:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 2, error: 2.7%}
    range: {bytes: [384000, 1540000], ns: [7230, 9270]}
    ns: 6549 + 0.00177*bytes
  Exp:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 6, error: 12%}
    range: {bytes: [154000, 9830000], ns: [4190, 10500]}
    ns: 4379 + 0.0006384*bytes
    corrections:
      1 of fp16 to fp16:
        Nx20x20x3x2: {16: 0.937, 64: 0.988}
        Nx40x40x3x2: {16: 1.5, 64: 1.06}
        Nx80x80x3x2: {16: 1, 64: 0.99}
  FusedDbnDw:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 20, error: 24%}
    range: {bytes: [9e7, 4.11e8], ns: [80300, 517000], flops: 4.03e10}
    ns: 0.0007406*bytes + 5.502e-6*flops
    corrections:
      8 of fp32 5HD to fp32 5HD:
        32x128x28x28 32x512x28x28 1x512 128x512: 1.27
        32x512x28x28 32x128x28x28 1x128 512x128: 1.03
        32x256x56x56 32x512x28x28 1x512 256x512: 0.931
        32x256x56x56 32xNx56x56 1xN 256xN: {64: 0.8, 128: 0.88}
        32x64x56x56 32x256x56x56 1x256 64x256: 1.2
        32x64x56x56 1x64 Nx64: {64: 0.996, 576: 1.12}
        32x16x224x224 32x64x112x112 1x64 784x64: 0.983
  FusedMulAddN:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 862, error: 8.6%}
    range: {bytes: [194, 1.47e7], ns: [1480, 29400]}
    cores: 32
    ns:
      row <= 110: 1573 + 12.45*root/batch_waste
      else: 3738 + 0.001584*bytes
    corrections:
      3 of fp16 5HD to fp16 5HD:
        1xN: {32: 1.01, 48: 1.05, 64: 0.942, 80: 0.999, 96: 1.03, 128: 0.95, 160: 0.996, 192: 0.936, 320: 1.03, 384: 0.986, 448: 1.07}
      3 of fp16 Z to fp16 Z:
        3200x768: 0.829
        Nx128: {128: 1.1, 256: 0.873, 512: 1.04, 576: 1.16, 768: 0.976, 896: 1.03, 1152: 0.983}
        Nx192: {720: 0.978, 768: 0.963, 896: 1.02, 1120: 0.982, 1280: 1.47, 1344: 1.03, 1728: 1.05, 2048: 0.993}
        Nx320: {1280: 0.958, 1728: 0.912, 2048: 1.13}
        Nx384: {1152: 1.03, 1280: 0.998, 2048: 1.07, 2592: 1.27, 4032: 1.25}
        Nx448: {1280: 0.95, 2048: 0.985}
        Nx160: {768: 1.07, 1120: 0.927}
        Nx96: {576: 1.04, 864: 0.986}
        Nx64: {64: 1.02, 128: 1.17, 192: 1.27, 256: 0.942, 288: 0.996, 576: 1.13, 784: 1.04, 1200: 0.913}
        Nx48: {192: 0.85, 256: 0.933, 288: 0.996}
        Nx32: {32: 0.948, 64: 0.954, 144: 0.968, 192: 1.03, 288: 1.18}
        64x80: 0.827
        Nx2048: {512: 0.931, 1024: 1.24}
        Nx512: {128: 0.999, 256: 0.911, 512: 0.997, 1024: 1.08, 2048: 1.02, 2304: 0.966, 4608: 1.04}
        Nx1024: {256: 0.797, 512: 0.953}
        Nx256: {64: 1.04, 128: 1.1, 256: 0.822, 512: 1.05, 1024: 1.06, 1152: 0.88, 2304: 0.89}
      3 of fp16 to fp16:
        100: 1.1
        100xN: {768: 0.972, 2048: 0.955}
  FusedMulApplyMomentum:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 849, error: 3.9%}
    range: {bytes: [326, 2.36e7], ns: [1730, 47200]}
    ns:
      bytes <= 60000: 1759 + 0.03749*bytes + 35.09*root/channels
      bytes <= 1.7e6: 6314 + 0.0009146*bytes
      else: 4093 + 0.001813*bytes
    corrections:
      6 of fp16 5HD to fp16 5HD:
        1xN: {32: 1.01, 64: 0.995, 128: 0.994, 256: 1.01, 512: 1.02, 1024: 0.991, 2048: 0.977}
      6 of fp16 Z to fp16 Z:
        Nx2048: {512: 0.997, 1024: 1.01}
        Nx512: {128: 0.977, 256: 0.989, 512: 0.973, 1024: 1.03, 2048: 0.996, 2304: 0.881, 4608: 1.01}
        Nx1024: {256: 1.02, 512: 1.01}
        Nx256: {64: 0.99, 128: 0.974, 256: 0.987, 512: 0.985, 1024: 1.01, 1152: 0.986, 2304: 0.993}
        Nx128: {128: 1.05, 256: 1.04, 512: 1.01, 576: 1.02, 1152: 1.02}
        Nx64: {64: 1.01, 128: 1.08, 256: 1.02, 288: 0.994, 576: 0.989, 784: 0.979}
        Nx32: {32: 1.07, 64: 1.07, 144: 0.967, 288: 0.988}
      6 of fp16 to fp16:
        N: {100: 1.16, 255: 0.976}
  FusionOp_Add_Floor:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 48, error: 7.6%}
    range: {bytes: [258, 1030], ns: [1450, 1560]}
    ns: 1414 + 0.138*bytes
  FusionOp_BNTrainingUpdate_Add_ReLUV2:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 48, error: 16%}
    range: {bytes: [2.01e7, 6.42e8], ns: [52400, 303000]}
    ns: 45640 + 0.0003386*bytes
    corrections:
      8 of fp32 5HD to fp16 5HD:
        Nx256x56x56 1x256 Nx16x56x56x2: {16: 0.992, 32: 1.27, 64: 1.15}
        Nx512x28x28 1x512 Nx32x28x28x2: {16: 0.72, 32: 1, 64: 0.957}
        Nx1024x14x14 1x1024 Nx64x14x14x2: {16: 1.02, 32: 0.853, 64: 0.908}
        Nx2048x7x7 1x2048 Nx128x7x7x2: {16: 1.53, 32: 0.989, 64: 1.16}
  FusionOp_BNTrainingUpdate_ReLUV2:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 287, error: 3.3%}
    range: {bytes: [1680000, 7.52e8], ns: [6500, 1690000]}
    cores: 32
    ns:
      planes <= 1800: 94.33*root*row_128s
      row_align <= 6: 19800 + 0.0002059*bytes*log_row
      else: 9.272*root + 0.0004323*bytes*batch_waste
    corrections:
      7 of fp32 5HD to fp16 5HD:
        Nx32x149x149 1x32 Nx2x149x149x2: {16: 2.65, 64: 1.55}
        Nx32x147x147 1x32 Nx2x147x147x2: {16: 1.55, 64: 0.948}
        Nx64x147x147 1x64 Nx4x147x147x2: {16: 1.1, 64: 0.966}
        Nx80x73x73 1x80 Nx5x73x73x2: {16: 0.936, 64: 0.97}
        Nx192x71x71 1x192 Nx12x71x71x2: {16: 1.52, 64: 0.995}
        Nx64x35x35 1x64 Nx4x35x35x2: {16: 0.898, 64: 1.44}
        Nx48x35x35 1x48 Nx3x35x35x2: {16: 1.04, 64: 1.36}
        Nx32x35x35 1x32 Nx2x35x35x2: {16: 1.27, 64: 1.12}
        Nx96x35x35 1x96 Nx6x35x35x2: {16: 0.734, 64: 1.63}
        Nx384x17x17 1x384 Nx24x17x17x2: {16: 0.91, 64: 1.13}
        Nx96x17x17 1x96 Nx6x17x17x2: {16: 0.386, 64: 0.714}
        Nx128x17x17 1x128 Nx8x17x17x2: {16: 1.07, 64: 0.743}
        Nx192x17x17 1x192 Nx12x17x17x2: {16: 1, 64: 0.913}
        Nx320x8x8 1x320 Nx20x8x8x2: {16: 0.97, 64: 1.02}
        Nx192x8x8 1x192 Nx12x8x8x2: {16: 1.17, 64: 1.03}
        Nx448x8x8 1x448 Nx28x8x8x2: {16: 0.836, 64: 1}
        Nx384x8x8 1x384 Nx24x8x8x2: {16: 0.913, 64: 1.03}
        Nx64x112x112 1x64 Nx4x112x112x2: {16: 1, 32: 1.22, 64: 1.01}
        Nx64x56x56 1x64 Nx4x56x56x2: {16: 0.523, 32: 1.01, 64: 0.856}
        Nx128x56x56 1x128 Nx8x56x56x2: {16: 1.26, 32: 1.13, 64: 0.94}
        Nx128x28x28 1x128 Nx8x28x28x2: {16: 1.02, 32: 0.927, 64: 0.783}
        Nx256x28x28 1x256 Nx16x28x28x2: {16: 0.632, 32: 1.01, 64: 0.857}
        Nx256x14x14 1x256 Nx16x14x14x2: {16: 1.41, 32: 0.975, 64: 0.836}
        Nx512x14x14 1x512 Nx32x14x14x2: {16: 1.7, 32: 1.04, 64: 0.883}
        Nx512x7x7 1x512 Nx32x7x7x2: {16: 1.53, 32: 0.737, 64: 0.871}
  FusionOp_BatchMatMul_FusedMulAdd:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 24, error: 0.019%}
    range: {bytes: [1.01e8, 4.03e8], ns: [596000, 2380000], flops: 6.44e9}
    ns: 0.005909*bytes
  FusionOp_Conv2DBackpropInput_AddN_ReluGradV2:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 53, error: 26%}
    range: {bytes: [6680000, 5.4e8], ns: [33800, 669000], flops: 1.32e10}
    ns: 1.04e-5*flops + 0.01997*second_elements + 24.02*root
    corrections:
      4 of fp32 5HD to fp32 5HD:
        Nx384x8x8 1152x384 Nx24x8x8x2: {16: 0.988, 64: 0.929}
        Nx512x7x7 2048x512 Nx2048x7x7 Nx128x7x7x2: {16: 1.2, 32: 1, 64: 1.07}
        Nx2048x7x7 1024x2048 Nx1024x14x14 Nx64x14x14x2: {16: 0.885, 32: 3.91, 64: 0.862}
        Nx256x14x14 1024x256 Nx1024x14x14 Nx64x14x14x2: {16: 1.15, 32: 0.858, 64: 0.986}
        Nx1024x14x14 512x1024 Nx512x28x28 Nx32x28x28x2: {16: 1.07, 32: 1.35, 64: 1}
        Nx128x28x28 512x128 Nx512x28x28 Nx32x28x28x2: {16: 0.719, 32: 0.543, 64: 0.93}
        Nx512x28x28 256x512 Nx256x56x56 Nx16x56x56x2: {16: 0.985, 32: 1.21, 64: 1.18}
        Nx64x56x56 256x64 Nx256x56x56 Nx16x56x56x2: {16: 1.04, 32: 0.735, 64: 1.24}
  FusionOp_Conv2DBackpropInput_ReluGradV2:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 184, error: 18%}
    range: {bytes: [5490000, 5.53e8], ns: [22800, 1690000], flops: 8.92e10}
    ns:
      shrink <= 1.7: 0.001941*out_bytes + 2.511e-5*out_bytes*channels + 0.004788*second_elements*out_row
      else: 1.513e-5*flops + 0.01173*second_elements
    corrections:
      3 of fp32 5HD to fp32 5HD:
        Nx384x8x8 4032x384 Nx28x8x8x2 Nx448x8x8: {16: 0.962, 64: 1.59}
        Nx192x8x8 1728x192 Nx12x17x17x2 Nx192x17x17: {16: 0.87, 64: 1.04}
        Nx320x8x8 1728x320 Nx12x17x17x2 Nx192x17x17: {16: 1.1, 64: 1.52}
        Nx192x17x17 1344x192 Nx12x17x17x2: {16: 0.829, 64: 0.999}
        Nx192x17x17 1120x192 Nx10x17x17x2 Nx160x17x17: {16: 1, 64: 1.04}
        Nx160x17x17 1120x160 Nx10x17x17x2: {16: 1.04, 64: 1.05}
        Nx192x17x17 896x192 Nx8x17x17x2 Nx128x17x17: {16: 0.842, 64: 0.852}
        Nx128x17x17 896x128 Nx8x17x17x2: {16: 1.06, 64: 0.847}
        Nx96x17x17 864x96 Nx6x35x35x2 Nx96x35x35: {16: 1.14, 64: 1.07}
        Nx96x35x35 576x96 Nx4x35x35x2 Nx64x35x35: {16: 1, 64: 0.942}
        Nx96x35x35 864x96 Nx6x35x35x2: {16: 1.07, 64: 1.01}
        Nx64x35x35 1200x64 Nx3x35x35x2 Nx48x35x35: {16: 1.48, 64: 1.74}
        Nx192x71x71 720x192 Nx5x73x73x2 Nx80x73x73: {16: 1.68, 64: 1.25}
        Nx64x147x147 288x64 Nx2x147x147x2 Nx32x147x147: {16: 1, 64: 0.827}
        Nx32x147x147 288x32 Nx2x149x149x2 Nx32x149x149: {16: 1.01, 64: 0.767}
        Nx2048x7x7 512x2048 Nx32x7x7x2 Nx512x7x7: {16: 1.25, 32: 0.985, 64: 0.925}
        Nx512x7x7 4608x512 Nx32x7x7x2: {16: 1.37, 32: 0.835, 64: 0.981}
        Nx512x7x7 4608x512 Nx32x14x14x2 Nx512x14x14: {16: 0.808, 32: 0.869, 64: 0.844}
        Nx1024x14x14 256x1024 Nx16x14x14x2 Nx256x14x14: {16: 1.02, 32: 0.891, 64: 0.795}
        Nx256x14x14 2304x256 Nx16x14x14x2: {16: 0.801, 32: 0.979, 64: 1.07}
        Nx256x14x14 2304x256 Nx16x28x28x2 Nx256x28x28: {16: 1.03, 32: 1.17, 64: 0.969}
        Nx512x28x28 128x512 Nx8x28x28x2 Nx128x28x28: {16: 1.34, 32: 0.719, 64: 0.842}
        Nx128x28x28 1152x128 Nx8x28x28x2: {16: 0.913, 32: 1.03, 64: 0.925}
        Nx128x28x28 1152x128 Nx8x56x56x2 Nx128x56x56: {16: 1.38, 32: 1.11, 64: 0.933}
        Nx256x56x56 64x256 Nx4x56x56x2 Nx64x56x56: {16: 1.71, 32: 1.03, 64: 1.43}
        Nx64x56x56 576x64 Nx4x56x56x2: {16: 0.976, 32: 0.622, 64: 0.743}
  FusionOp_Conv2D_BNTrainingReduce:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 347, error: 11%}
    range: {bytes: [4920000, 5.48e8], ns: [14100, 1320000], flops: 8.92e10}
    ns:
      out_elements <= 2e6: 8310 + 1.087e-5*flops + 0.1231*out_rows
      else: 22530 + 8.493e-6*flops + 0.001641*out_bytes
    corrections:
      2 of fp32 5HD to fp32 5HD:
        Nx16x299x299 144x32 Nx32x149x149 1x32: {16: 0.958, 64: 1.08}
        Nx32x149x149 288x32 Nx32x147x147 1x32: {16: 0.971, 64: 1.08}
        Nx32x147x147 288x64 Nx64x147x147 1x64: {16: 0.983, 64: 1.07}
        Nx64x73x73 64x80 Nx80x73x73 1x80: {16: 0.946, 64: 1.19}
        Nx80x73x73 720x192 Nx192x71x71 1x192: {16: 1.15, 64: 1.11}
        Nx192x35x35 192x64 Nx64x35x35 1x64: {16: 1.11, 64: 1.14}
        Nx192x35x35 192x48 Nx48x35x35 1x48: {16: 1.06, 64: 1.03}
        Nx192x35x35 192x32 Nx32x35x35 1x32: {16: 1.07, 64: 1}
        Nx64x35x35 576x96 Nx96x35x35 1x96: {16: 1.03, 64: 1.02}
        Nx48x35x35 1200x64 Nx64x35x35 1x64: {16: 1.01, 64: 0.938}
        Nx96x35x35 864x96 1x96: {16: 1, 64: 1.18}
        Nx256x35x35 256x64 Nx64x35x35 1x64: {16: 1.11, 64: 1.38}
        Nx256x35x35 256x48 Nx48x35x35 1x48: {16: 1.04, 64: 1.09}
        Nx288x35x35 288x64 Nx64x35x35 1x64: {16: 0.953, 64: 0.962}
        Nx288x35x35 288x48 Nx48x35x35 1x48: {16: 1.05, 64: 1.12}
        Nx288x35x35 2592x384 Nx384x17x17 1x384: {16: 1.09, 64: 1.11}
        Nx96x35x35 864x96 Nx96x17x17 1x96: {16: 0.933, 64: 1.11}
        Nx768x17x17 768x128 Nx128x17x17 1x128: {16: 0.853, 64: 0.972}
        Nx768x17x17 768x192 Nx192x17x17 1x192: {16: 0.917, 64: 1}
        Nx128x17x17 896x128 1x128: {16: 0.876, 64: 1.04}
        Nx128x17x17 896x192 Nx192x17x17 1x192: {16: 0.932, 64: 1}
        Nx768x17x17 768x160 Nx160x17x17 1x160: {16: 0.981, 64: 0.988}
        Nx160x17x17 1120x160 1x160: {16: 0.974, 64: 0.99}
        Nx160x17x17 1120x192 Nx192x17x17 1x192: {16: 0.976, 64: 1.03}
        Nx192x17x17 1344x192 1x192: {16: 0.966, 64: 1.05}
        Nx192x17x17 1728x320 Nx320x8x8 1x320: {16: 0.903, 64: 1.13}
        Nx192x17x17 1728x192 Nx192x8x8 1x192: {16: 1.08, 64: 1.04}
        Nx1280x8x8 1280x448 Nx448x8x8 1x448: {16: 0.855, 64: 0.989}
        Nx1280x8x8 1280x384 Nx384x8x8 1x384: {16: 1.06, 64: 0.947}
        Nx1280x8x8 1280x320 Nx320x8x8 1x320: {16: 1.01, 64: 0.894}
        Nx1280x8x8 1280x192 Nx192x8x8 1x192: {16: 0.876, 64: 0.865}
        Nx448x8x8 4032x384 Nx384x8x8 1x384: {16: 0.86, 64: 0.943}
        Nx384x8x8 1152x384 1x384: {16: 0.985, 64: 0.883}
        Nx2048x8x8 2048x448 Nx448x8x8 1x448: {16: 0.928, 64: 1.04}
        Nx2048x8x8 2048x384 Nx384x8x8 1x384: {16: 0.927, 64: 1.02}
        Nx2048x8x8 2048x320 Nx320x8x8 1x320: {16: 0.912, 64: 1.07}
        Nx2048x8x8 2048x192 Nx192x8x8 1x192: {16: 1.13, 64: 0.91}
        Nx16x224x224 784x64 Nx64x112x112 1x64: {16: 1.06, 32: 0.685, 64: 0.782}
        Nx64x56x56 64x64 1x64: {16: 0.737, 32: 0.913, 64: 0.555}
        Nx64x56x56 64x256 Nx256x56x56 1x256: {16: 1.08, 32: 0.691, 64: 0.998}
        Nx64x56x56 576x64 1x64: {16: 0.918, 32: 0.77, 64: 0.556}
        Nx256x56x56 256x64 Nx64x56x56 1x64: {16: 0.851, 32: 0.658, 64: 0.911}
        Nx256x56x56 256x512 Nx512x28x28 1x512: {16: 1.28, 32: 1.07, 64: 0.823}
        Nx256x56x56 256x128 Nx128x56x56 1x128: {16: 0.998, 32: 0.764, 64: 0.964}
        Nx128x56x56 1152x128 Nx128x28x28 1x128: {16: 1.02, 32: 1.04, 64: 0.836}
        Nx128x28x28 128x512 Nx512x28x28 1x512: {16: 1.15, 32: 1.05, 64: 0.69}
        Nx512x28x28 512x128 Nx128x28x28 1x128: {16: 1, 32: 1.09, 64: 0.801}
        Nx128x28x28 1152x128 1x128: {16: 0.96, 32: 0.939, 64: 0.776}
        Nx512x28x28 512x1024 Nx1024x14x14 1x1024: {16: 0.965, 32: 1.3, 64: 1.41}
        Nx512x28x28 512x256 Nx256x28x28 1x256: {16: 0.906, 32: 1.02, 64: 0.718}
        Nx256x28x28 2304x256 Nx256x14x14 1x256: {16: 0.995, 32: 1.06, 64: 0.856}
        Nx256x14x14 256x1024 Nx1024x14x14 1x1024: {16: 1, 32: 1.11, 64: 1.25}
        Nx1024x14x14 1024x256 Nx256x14x14 1x256: {16: 0.927, 32: 0.983, 64: 0.704}
        Nx256x14x14 2304x256 1x256: {16: 0.952, 32: 0.93, 64: 0.664}
        Nx1024x14x14 1024x2048 Nx2048x7x7 1x2048: {16: 1.07, 32: 1.62, 64: 1.31}
        Nx1024x14x14 1024x512 Nx512x14x14 1x512: {16: 1.02, 32: 1.07, 64: 0.783}
        Nx512x14x14 4608x512 Nx512x7x7 1x512: {16: 1.2, 32: 1.3, 64: 1}
        Nx512x7x7 512x2048 Nx2048x7x7 1x2048: {16: 1.09, 32: 1.54, 64: 1.66}
        Nx2048x7x7 2048x512 Nx512x7x7 1x512: {16: 1.06, 32: 1.53, 64: 0.941}
        Nx512x7x7 4608x512 1x512: {16: 1.16, 32: 1.09, 64: 1.17}
  FusionOp_MatMul_AddN:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 84, error: 93%}
    range: {bytes: [4.17e7, 6.13e8], ns: [49900, 7810000], flops: 1.55e11}
    ns: 2.745e-5*flops
    corrections:
      3 of fp32 NZ to fp32 NZ:
        Nx3072 3072x768 Nx768: {8192: 0.807, 32768: 1.84}
        Nx768 768x768: {8192: 0.938, 32768: 1.89}
      4 of fp32 NZ to fp32 NZ:
        Nx768 768x768: {3200: 0.481, 8192: 0.973, 12800: 0.366, 32768: 2}
      5 of fp32 NZ to fp32 NZ:
        Nx768 768x768: {8192: 1.04, 32768: 2}
  FusionOp_MatMul_GeLU:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 26, error: 12%}
    range: {bytes: [1.42e7, 9.15e8], ns: [35500, 2150000], flops: 1.55e11}
    ns: 0.002432*bytes
    corrections:
      3 of fp32 NZ to fp32 NZ:
        Nx768 3072x768 3072 Nx3072: {8192: 1.08, 32768: 0.965}
        Nx768 768x768 768: {1280: 1.03, 5120: 0.946}
  FusionOp_MatMul_GeLUGrad:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 24, error: 0.46%}
    range: {bytes: [3.37e8, 1.32e9], ns: [888000, 3450000], flops: 1.55e11}
    ns: 0.002628*bytes
  FusionOp_MatMul_Mul:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 313, error: 2.5%}
    range: {bytes: [225000, 5.08e8], ns: [4320, 3430000], flops: 1.55e11}
    ns:
      out_rows <= 900: 3766 + 1.495e-5*flops + 0.002308*bytes
      else: 6.901e-6*flops + 0.001801*bytes
    corrections:
      3 of fp32 NZ to fp16 NZ:
        Nx16 Nx768 16x768: {64: 1, 256: 0.868}
        Nx768 768x768: {64: 1, 256: 1.04, 1280: 1.02, 3200: 1.02, 5120: 1.04, 8192: 1.05, 12800: 1.02, 32768: 1.04}
        Nx768 Nx3072 768x3072: {3136: 0.997, 3200: 1.03, 8192: 0.949, 12544: 0.937, 12800: 0.967, 32768: 0.984}
        Nx3072 Nx768 3072x768: {3200: 1.33, 8192: 1.04, 12800: 0.989, 32768: 1.02}
        Nx128 Nx16 128x16: {12000: 1.23, 16000: 1.02, 20000: 0.606}
        Nx256 Nx128 256x128: {12000: 0.969, 16000: 1.07, 20000: 0.991}
        Nx512 Nx256 512x256: {12000: 0.861, 16000: 0.865, 20000: 0.676}
        Nx1024 Nx512 1024x512: {12000: 0.972, 16000: 0.893, 20000: 1.27}
        Nx3120 Nx1024 3120x1024: {12000: 0.601, 16000: 0.592, 20000: 1.03}
        Nx1008 Nx768 1008x768: {64: 1.02, 256: 0.934}
  FusionOp_MatMul_ReLU:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 20, error: 55%}
    range: {bytes: [1.86e7, 3.44e8], ns: [16300, 2020000], flops: 1.28e11}
    ns: 1.583e-5*flops
    corrections:
      3 of fp32 NZ to fp32 NZ:
        Nx3120 3120x1024 1024 Nx1024: {12000: 0.962, 16000: 0.457, 20000: 1}
        Nx1024 1024x512 512 Nx512: {12000: 0.851, 16000: 0.622, 20000: 2.19}
        Nx512 512x256 256 Nx256: {12000: 1.01, 16000: 0.605, 20000: 2.29}
        Nx256 256x128 128 Nx128: {12000: 1.31, 16000: 2.67, 20000: 2.52}
  FusionOp_MatMul_Tanh:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 2, error: 39%}
    range: {bytes: [2760000, 3940000], ns: [7500, 15600], flops: 3.02e8}
    ns: 0.002037*bytes + 2.497e-5*flops
  FusionOp_Mul_Neg:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 20, error: 14%}
    range: {bytes: [7680, 7370000], ns: [2060, 16900]}
    ns: 2512 + 0.001939*bytes
    corrections:
      2 of fp16 to fp16:
        N: {1280: 0.993, 5120: 0.799, 19200: 1.53, 76800: 1.32, 307200: 0.969, 1228800: 1}
  FusionOp_Mul_Square:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 400, error: 18%}
    range: {bytes: [3070, 9440000], ns: [1620, 19300]}
    ns: 1969 + 0.00182*bytes
    corrections:
      2 of fp16 NZ to fp16 NZ:
        Nx768: {768: 1.23, 1008: 0.994, 3072: 0.781}
        768x3072: 1.01
      2 of fp16 to fp16:
        N: {768: 0.866, 1001: 1.03, 3072: 1}
        1xNx768: {1: 0.821, 50: 2.05}
  FusionOp_RealDiv_Neg:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 2, error: 0%}
    range: {bytes: [258, 1030], ns: [1680, 1680]}
    ns: 1679
  FusionOp_RealDiv_Sqrt:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 400, error: 20%}
    range: {bytes: [3070, 9440000], ns: [1700, 56300]}
    ns: 2089 + 0.005675*bytes
    corrections:
      2 of fp16 NZ to fp16 NZ:
        768x3072: 0.958
        Nx768: {768: 1.16, 3072: 1.01}
      2 of fp16 to fp16:
        1xNx768: {1: 0.896, 50: 1.74}
        N: {768: 0.809, 1001: 1.05, 3072: 1.01}
        1001x768: 0.967
  FusionOp_ReduceSum_Square:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 2, error: 8.3%}
    range: {bytes: [7.68e7, 1.28e8], ns: [266000, 404000]}
    ns: 2810 + 0.003422*bytes
    corrections:
      1 of fp16 to fp16:
        Nx39x80 Nx80: {12000: 1, 20000: 0.917}
  Gather:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 27, error: 10%}
    range: {bytes: [1570, 1.56e8], ns: [1700, 2770000]}
    ns:
      shrink <= 5: 1.767*second_elements + 1.321*rows + 0.01039*first_elements
      else: 1970 + 0.8253*rows
    corrections:
      2 of fp16 to fp16:
        512x768 128 128x768: 1.12
        Nx768 32768 32768x768: {2: 1.01, 21128: 0.998}
        32768x768 5120 5120x768: 0.97
        Nx768 8192 8192x768: {2: 1.01, 21128: 0.367}
        8192x768 1280 1280x768: 1.16
        184965x80 Nx39 Nx39x80: {12000: 0.873, 16000: 0.893, 20000: 1.08}
        N: {781: 0.928, 1562: 0.935, 2343: 0.862, 3125: 0.969, 15625: 1.13, 50040: 1.02, 200180: 1.04, 586240: 1.01, 2345280: 1.02}
  GeLU:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 24, error: 0.48%}
    range: {bytes: [7.86e7, 3.15e8], ns: [189000, 745000]}
    ns: 0.002388*bytes
  GeLUGrad:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 26, error: 0.22%}
    range: {bytes: [1.57e7, 6.29e8], ns: [37500, 1280000]}
    ns: 5772 + 0.002016*bytes
  Greater:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 2}
    range: {bytes: [8, 8], ns: [1780, 1780]}
    ns: 1781 + 0.0009842*bytes
  LambApplyOptimizerAssign:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 412, error: 3.5%}
    range: {bytes: [44, 2.27e8], ns: [2930, 975000]}
    ns: 3399 + 0.004547*bytes
    corrections:
      12 of fp16 to fp16:
        Nx768: {2: 1, 512: 1.07, 768: 1.04, 3072: 0.976, 21128: 0.941}
        N: {2: 0.862, 768: 0.934, 3072: 1.16, 21128: 2.26}
        768x3072: 0.995
  LambApplyWeightAssign:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 412, error: 14%}
    range: {bytes: [18, 9.74e7], ns: [2130, 204000]}
    ns: 2674 + 0.002404*bytes
    corrections:
      5 of fp16 to fp16:
        Nx768: {2: 0.997, 512: 1.02, 768: 1.04, 3072: 0.881, 21128: 0.86}
        N: {2: 0.85, 768: 0.792, 3072: 1.12, 21128: 2.24}
        768x3072: 1.02
  LayerNorm:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 102, error: 9.3%}
    range: {bytes: [7880000, 2.02e8], ns: [16000, 588000]}
    ns: 0.002055*bytes
    corrections:
      3 of fp16 to fp16:
        Nx128x768 768 Nx128: {64: 2.9, 256: 2.84}
      3 of fp32 NZ to fp32 NZ:
        Nx768 768 N: {1280: 0.987, 5120: 0.677, 8192: 0.666, 32768: 0.631}
      3 of fp32 to fp32:
        Nx50x768 768 Nx50: {64: 1.76, 256: 1.53}
  LayerNormBetaGammaBackpropV2:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 102, error: 8.4%}
    range: {bytes: [5.9e6, 1.51e8], ns: [12100, 311000]}
    ns: 0.002168*bytes
    corrections:
      2 of fp16 to fp16:
        Nx128x768 768: {64: 1.42, 256: 1.43}
        Nx50x768 768: {64: 1.37, 256: 1.3}
      2 of fp32 NZ to fp16:
        Nx768 768: {1280: 0.944, 5120: 0.614, 8192: 0.569, 32768: 0.622}
  LayerNormXBackpropV2:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 102, error: 20%}
    range: {bytes: [1.38e7, 3.53e8], ns: [79800, 1670000]}
    ns: 0.004554*bytes
    corrections:
      5 of fp16 to fp16:
        Nx128x768 Nx128 768: {64: 0.978, 256: 0.785}
      5 of fp32 NZ to fp32 NZ:
        Nx768 N 768: {1280: 1.27, 5120: 1.08, 8192: 1.03, 32768: 1.04}
      5 of fp32 to fp32:
        Nx50x768 Nx50 768: {64: 0.813, 256: 0.486}
  Less:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 6, error: 14%}
    range: {bytes: [115000, 7370000], ns: [5150, 15000]}
    ns: 4578 + 0.001414*bytes
    corrections:
      2 of fp16 to fp32:
        Nx80x80x3: {16: 0.988, 64: 1}
        Nx40x40x3: {16: 0.985, 64: 1.02}
        Nx20x20x3: {16: 1.18, 64: 0.986}
  LessEqual:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 4, error: 1.1%}
    range: {bytes: [8, 8], ns: [1790, 1810]}
    ns: 1790 + 0.0009891*bytes
  LogSoftmax:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 4, error: 2.7%}
    range: {bytes: [512, 4.33e8], ns: [2590, 1920000]}
    ns: 2872 + 0.004484*bytes
    corrections:
      1 of fp16 to fp16:
        Nx2: {64: 0.902, 256: 1.14}
  LogSoftmaxGrad:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 4, error: 0.25%}
    range: {bytes: [768, 6.49e8], ns: [2960, 1430000]}
    ns: 3103 + 0.002188*bytes
    corrections:
      2 of fp16 to fp16:
        Nx2: {64: 0.954, 256: 1.05}
  LogicalAnd:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 2}
    range: {bytes: [12, 12], ns: [1450, 1450]}
    ns: 1445 + 0.0007985*bytes
  LogicalNot:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 2}
    range: {bytes: [8, 8], ns: [1610, 1610]}
    ns: 1606 + 0.0008875*bytes
  LogicalOr:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 2}
    range: {bytes: [12, 12], ns: [1640, 1640]}
    ns: 1636 + 0.000904*bytes
  MatMul:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 505, error: 63%}
    range: {bytes: [228000, 5.14e8], ns: [3400, 9090000], flops: 1.66e11}
    ns:
      out_rows <= 18000: 4604 + 1.098e-5*flops + 0.0004345*in_bytes
      else: 5094 + 1.604e-9*flops*out_height
    corrections:
      2 of fp32 NZ to fp16 NZ:
        Nx768 21136x768 Nx21136: {1280: 2.65, 5120: 3}
        Nx21136 Nx768 21136x768: {1280: 1.4, 5120: 1.61}
        Nx768 768x768: {64: 1.19, 256: 1.25, 1280: 0.717, 5120: 1.1}
        Nx1024 3120x1024 Nx3120: {12000: 1.24, 16000: 0.966, 20000: 0.344}
        Nx112 Nx768 112x768: {16: 1.14, 64: 1.03}
        Nx112 Nx2048 112x2048: {16: 1.32, 32: 1.38, 64: 1.02}
      2 of fp32 NZ to fp32 NZ:
        Nx16 16x768 Nx768: {64: 0.939, 256: 0.845}
        Nx21136 21136x768 Nx768: {1280: 7.33, 5120: 0.372}
        Nx768 768x768: {3200: 0.855, 8192: 1.91, 12800: 0.64, 32768: 0.994}
        Nx16 128x16 Nx128: {12000: 0.995, 16000: 0.949, 20000: 0.911}
        Nx128 256x128 Nx256: {12000: 1.86, 16000: 2.25, 20000: 0.986}
        Nx256 512x256 Nx512: {12000: 1.01, 16000: 0.739, 20000: 1.04}
        Nx512 1024x512 Nx1024: {12000: 1.05, 16000: 0.855, 20000: 0.772}
        Nx112 112x768 Nx768: {16: 0.829, 64: 0.994}
        Nx112 112x2048 Nx2048: {16: 0.714, 32: 0.975, 64: 1.19}
        Nx1008 1008x768 Nx768: {64: 1.38, 256: 1.2}
        Nx768 768x3072 Nx3072: {3200: 0.913, 12800: 1}
        Nx3072 3072x768 Nx768: {3200: 1.06, 12800: 0.611}
      3 of fp32 NZ to fp32 NZ:
        Nx768 768x768 768: {3200: 0.888, 8192: 2.01, 12800: 0.68, 32768: 0.993}
        Nx3072 768x3072 768 Nx768: {3136: 0.551, 3200: 1.01, 8192: 1.85, 12544: 1.65, 12800: 0.631, 32768: 1}
        Nx768 16x768 2 Nx16: {64: 0.719, 256: 0.871}
        Nx128 128x16 Nx16: {12000: 0.775, 16000: 0.961, 20000: 1.23}
        Nx768 112x768 100 Nx112: {16: 0.756, 64: 1.03}
        Nx2048 112x2048 100 Nx112: {16: 0.978, 32: 1.12, 64: 1.24}
        Nx768 3072x768 3072 Nx3072: {3200: 0.911, 12800: 1.01}
        Nx768 1008x768 1001 Nx1008: {64: 1.22, 256: 0.907}
  MaxPoolGradWithArgmax:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 17, error: 4%}
    range: {bytes: [2.23e7, 8.08e8], ns: [211000, 1.95e7]}
    ns:
      out_bytes <= 4e7: 7.174*rows
      else: 2.04*rows
    corrections:
      3 of fp32 5HD to fp32 5HD:
        Nx768x17x17 Nx768x8x8 Nx768x9x5: {16: 0.141, 64: 0.481}
        Nx288x35x35 Nx288x17x17 Nx288x9x20: {16: 0.298, 64: 1.01}
        Nx192x71x71 Nx192x35x35 Nx192x9x78: {16: 1.09, 64: 1.02}
        Nx64x147x147 Nx64x73x73 Nx64x9x335: {16: 2.4, 64: 1.83}
        Nx64x112x112 Nx64x56x56 Nx64x9x197: {16: 0.915, 32: 0.762, 64: 0.686}
        Nx256x20x20 Nx256x169x26: {16: 1.03, 64: 0.982}
        Nx256x20x20 Nx256x81x26: {16: 1.01, 64: 0.969}
        Nx256x20x20 Nx256x25x26: {16: 1.04, 64: 1.01}
  MaxPoolWithArgmax:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 17, error: 9.4%}
    range: {bytes: [1.58e7, 4.54e8], ns: [38700, 1.13e7]}
    ns: 0.009537*out_bytes
    corrections:
      1 of fp32 5HD to fp32 5HD:
        Nx64x147x147 Nx64x73x73 Nx64x9x335: {16: 1.36, 64: 1.01}
        Nx192x71x71 Nx192x35x35 Nx192x9x78: {16: 1.04, 64: 0.946}
        Nx288x35x35 Nx288x17x17 Nx288x9x20: {16: 0.967, 64: 0.895}
        Nx768x17x17 Nx768x8x8 Nx768x9x5: {16: 1.1, 64: 0.98}
        Nx64x112x112 Nx64x56x56 Nx64x9x197: {16: 0.642, 32: 0.537, 64: 0.503}
        Nx256x20x20 Nx256x169x26: {16: 12.3, 64: 12}
        Nx256x20x20 Nx256x81x26: {16: 9.68, 64: 9.39}
        Nx256x20x20 Nx256x25x26: {16: 2.09, 64: 2.14}
  Maximum:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 40, error: 16%}
    range: {bytes: [6, 1.47e9], ns: [1680, 2.25e7]}
    ns:
      second_elements <= 70: 1677 + 0.007734*elements
      else: 3196 + 0.01095*elements + 16.14*planes
    corrections:
      2 of fp16 to fp16:
        Nx128x768: {64: 0.674, 256: 0.926}
        Nx80x80x3x1x2 Nx1x1x1x150x2 Nx80x80x3x150x2: {16: 1.28, 64: 0.944}
        N: {19200: 1.01, 76800: 0.995, 307200: 0.865, 1228800: 1.02}
        Nx40x40x3x1x2 Nx1x1x1x150x2 Nx40x40x3x150x2: {16: 1.26, 64: 0.94}
        Nx40x40x3x150x2: {16: 1.1, 64: 1.02}
        Nx20x20x3x1x2 Nx1x1x1x150x2 Nx20x20x3x150x2: {16: 1.26, 64: 0.941}
        Nx20x20x3x150x2: {16: 0.723, 64: 0.993}
  MaximumGrad:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 32, error: 13%}
    range: {bytes: [115000, 1.51e8], ns: [4190, 349000]}
    ns: 3802 + 0.002275*bytes
    corrections:
      3 of fp16 to fp16:
        Nx128x768: {64: 1.32, 256: 1}
        N: {19200: 0.987, 76800: 0.908, 307200: 0.93, 1228800: 0.737}
  Minimum:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 42, error: 12%}
    range: {bytes: [6, 7.42e8], ns: [1450, 2.25e7]}
    ns:
      plane <= 2000: 1472 + 0.03418*bytes
      else: 3930 + 0.001608*bytes
    corrections:
      2 of fp16 to fp16:
        Nx128x768: {64: 0.799, 256: 1.28}
        Nx80x80x3x1x2 Nx1x1x1x150x2 Nx80x80x3x150x2: {16: 1.19, 64: 0.885}
        N: {19200: 1, 76800: 0.964, 307200: 0.877, 1228800: 1.08}
        Nx40x40x3x1x2 Nx1x1x1x150x2 Nx40x40x3x150x2: {16: 1.21, 64: 0.885}
        Nx20x20x3x1x2 Nx1x1x1x150x2 Nx20x20x3x150x2: {16: 1.2, 64: 0.892}
  MinimumGrad:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 32, error: 16%}
    range: {bytes: [115000, 1.51e8], ns: [4270, 349000]}
    ns: 4274 + 0.002302*bytes
    corrections:
      3 of fp16 to fp16:
        Nx128x768: {64: 1.29, 256: 0.991}
        N: {19200: 0.905, 76800: 0.89, 307200: 0.89, 1228800: 0.772}
  Mul:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 3709, error: 6.8%}
    range: {bytes: [6, 1.26e9], ns: [1310, 2540000]}
    ns:
      bytes <= 77000: 1350 + 11.75*root + 0.0002712*bytes*row_128s
      elements <= 2e7 and in_bytes <= 19661000: 4075 + 0.001261*bytes
      elements <= 2e7: 0.009684*in_bytes/width/width
      else: 0.002009*bytes
    corrections:
      2 of fp16 5HD to fp16 5HD:
        1xN: {32: 1.02, 48: 1.07, 64: 0.985, 80: 0.981, 96: 1.03, 128: 0.94, 160: 0.935, 192: 0.893, 320: 0.891, 384: 0.89, 448: 0.942}
        Nx32x320x320: {16: 1.01, 64: 1}
        Nx64x160x160: {16: 1.02, 64: 1}
        Nx32x160x160: {16: 1.25, 64: 1.01}
        Nx128x80x80: {16: 0.952, 64: 1.01}
        Nx64x80x80: {16: 1.02, 64: 1.02}
        Nx256x40x40: {16: 1.01, 64: 1.02}
        Nx128x40x40: {16: 0.987, 64: 1.26}
        Nx512x20x20: {16: 0.791, 64: 0.979}
        Nx256x20x20: {16: 0.854, 64: 1.04}
      2 of fp16 NZ to fp16 NZ:
        21136x768: 1.15
      2 of fp16 Z to fp16 Z:
        3200x768: 1.15
        Nx128: {768: 0.984, 896: 0.965}
        Nx192: {720: 0.978, 768: 0.952, 896: 0.958, 1120: 0.922, 1280: 0.91, 1344: 0.961, 1728: 0.942, 2048: 0.851}
        Nx320: {1280: 0.899, 1728: 0.848, 2048: 0.873}
        Nx384: {1152: 0.907, 1280: 0.898, 2048: 1.21, 2592: 1.03, 4032: 1.05}
        Nx448: {1280: 0.884, 2048: 0.94}
        Nx160: {768: 0.97, 1120: 0.948}
        Nx96: {576: 1, 864: 1.07}
        Nx64: {192: 1.33, 256: 0.93, 288: 0.91, 1200: 1.04}
        Nx48: {192: 0.995, 256: 1.03, 288: 1.02}
        Nx32: {144: 1.02, 192: 1.02, 288: 1.02}
        64x80: 0.859
      2 of fp16 to fp16:
        scalar: 1.21
        Nx2: {64: 1.19, 256: 1.06}
        N: {2: 1.15, 100: 1.23, 128: 1.04, 256: 0.961, 512: 1.01, 768: 0.88, 1001: 1.19, 1024: 1.04, 1280: 1.43, 3072: 0.92, 5120: 0.94, 12000: 1.01, 16000: 1, 19200: 0.986, 20000: 1.21, 21128: 1.17, 76800: 0.969, 184965: 1.18, 307200: 0.925, 1228800: 1.06}
        Nx768: {2: 0.993, 100: 0.999, 512: 1.01, 768: 1.19, 1001: 0.961, 3072: 1.46}
        Nx80: {12000: 0.954, 16000: 1.06, 20000: 1.12, 184965: 1.28}
        Nx39: {12000: 0.866, 16000: 0.784, 20000: 0.981}
        Nx39x80 Nx39: {12000: 0.998, 16000: 0.995, 20000: 0.926}
        Nx100 N: {16: 1.01, 32: 1.46, 64: 1.41}
        100x2048: 0.902
        768x3072: 1.46
        1xNx768: {1: 0.984, 50: 0.818}
        Nx1001: {64: 1.15, 256: 1.17}
        Nx12x50x64: {64: 0.946, 256: 1.22}
        Nx50x768 N: {64: 1.01, 256: 0.965}
        Nx1001 N: {64: 1.17, 256: 1.58}
        N Nx50x768: {64: 0.988, 256: 0.808}
        Nx20x20x3 Nx20x20x3x80: {16: 1.05, 64: 1}
        Nx40x40x3 Nx40x40x3x80: {16: 1.19, 64: 0.99}
        Nx80x80x3 Nx80x80x3x80: {16: 0.942, 64: 0.989}
        Nx80x80x3: {16: 0.882, 64: 0.996}
        Nx40x40x3: {16: 1.03, 64: 0.881}
        Nx20x20x3: {16: 1.08, 64: 0.954}
        Nx1x1x1x150: {16: 0.851, 64: 1.46}
        Nx80x80x3x2 3x2: {16: 1.1, 64: 1.11}
        Nx40x40x3x2 3x2: {16: 1.65, 64: 1.15}
        Nx20x20x3x2 3x2: {16: 1.34, 64: 1.7}
        Nx80x80x3x2: {16: 0.833, 64: 0.895}
        Nx80x80x3x150: {16: 1.01, 64: 1}
        Nx40x40x3x2: {16: 0.849, 64: 0.894}
        Nx40x40x3x150: {16: 0.796, 64: 1}
        Nx20x20x3x2: {16: 1.13, 64: 1.05}
        Nx20x20x3x150: {16: 0.615, 64: 0.816}
        3x2 16xNxNx3x2: {20: 1.2, 40: 1.65, 80: 1.34}
        3x2 64xNxNx3x2: {20: 1.1, 40: 0.992, 80: 1.02}
      2 of fp16 to fp16 NZ:
        768x3072: 0.896
        Nx768: {768: 0.882, 3072: 0.912}
      2 of fp32 NZ to fp32 NZ:
        Nx12x64x64: {64: 0.984, 256: 0.983}
      2 of fp32 to fp32:
        Nx1x1x128: {64: 0.926, 256: 1.03}
  NPUAllocFloatStatus:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 2}
    range: {bytes: [18, 18], ns: [1330, 1330]}
    ns: 1325 + 0.0007322*bytes
  NPUClearFloatStatus:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 2}
    range: {bytes: [32, 32], ns: [7800, 7800]}
    ns: 7796 + 0.001553*bytes
  NPUGetFloatStatus:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 2}
    range: {bytes: [32, 32], ns: [8210, 8210]}
    ns: 8211 + 0.001553*bytes
  Neg:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 73, error: 27%}
    range: {bytes: [256, 6.4e6], ns: [1610, 13800]}
    ns: 1908 + 5.791*root
    corrections:
      1 of fp16 to fp16:
        N: {64: 0.826, 256: 0.808, 1280: 1.01, 5120: 0.977, 19200: 1.39, 76800: 1.19, 307200: 0.994, 1228800: 0.983}
        Nx80: {12000: 0.877, 16000: 1.18, 20000: 1.5}
        Nx20x20x3: {16: 1.35, 64: 1.23}
        Nx40x40x3: {16: 1.29, 64: 0.937}
        Nx80x80x3: {16: 0.966, 64: 0.844}
  OneHot:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 9, error: 5%}
    range: {bytes: [388, 2.16e8], ns: [2990, 477000]}
    ns: 3140 + 0.002151*bytes
    corrections:
      3 of int16 to fp16:
        N Nx2: {64: 0.951, 256: 1}
        N Nx21128: {1280: 0.981, 5120: 1.02}
        N Nx100: {16: 1.02, 32: 0.984, 64: 1.04}
  Pow:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 2}
    range: {bytes: [6, 6], ns: [2330, 2330]}
    ns: 2327 + 0.001286*bytes
  RealDiv:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 1442, error: 6.1%}
    range: {bytes: [6, 1.11e9], ns: [1360, 2230000]}
    ns:
      bytes <= 1e5: 1594 + 0.1507*elements
      else: 4088 + 0.001168*in_bytes + 0.01084*elements/width
    corrections:
      2 of fp16 NZ to fp16 NZ:
        Nx768 1xNx768: {768: 1.01, 3072: 0.994}
        768x3072 1x768x3072: 0.841
        Nx768: {768: 1.17, 1008: 1.07, 3072: 0.969}
        768x3072: 1.02
      2 of fp16 to fp16:
        scalar: 1.07
        N 1xN: {2: 0.997, 768: 0.984, 3072: 0.999, 21128: 1.07}
        Nx768 1xNx768: {2: 1.1, 512: 1.16, 21128: 1.09}
        N: {16: 1.01, 32: 1.02, 64: 1.01, 768: 0.969, 1001: 1.13, 3072: 1, 19200: 0.999, 76800: 0.989, 307200: 1.02, 1228800: 0.806}
        1xNx768: {1: 0.997, 50: 0.934}
        1001x768: 1.05
        Nx1x1x1x150x2: {16: 1.08, 64: 0.952}
        Nx80x80x3: {16: 0.864, 64: 0.746}
        Nx40x40x3: {16: 1.01, 64: 0.828}
        Nx20x20x3: {16: 0.88, 64: 0.938}
        Nx80x80x3x2 2: {16: 1.22, 64: 1.17}
        Nx40x40x3x2 2: {16: 1.19, 64: 1.24}
        Nx20x20x3x2 2: {16: 1.05, 64: 1.18}
        Nx80x80x3x1x2: {16: 0.852, 64: 0.87}
        Nx80x80x3x150: {16: 1.17, 64: 1.2}
        Nx40x40x3x1x2: {16: 0.946, 64: 0.847}
        Nx40x40x3x150: {16: 0.794, 64: 1.17}
        Nx20x20x3x1x2: {16: 1.04, 64: 0.971}
        Nx20x20x3x150: {16: 0.659, 64: 0.812}
      2 of fp32 to fp32:
        Nx2048x7x7: {16: 1.07, 32: 1.01, 64: 0.993}
        Nx50x768: {64: 1.01, 256: 0.962}
  Reciprocal:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 2}
    range: {bytes: [4, 4], ns: [1560, 1560]}
    ns: 1557 + 0.0008604*bytes
  ReduceMax:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 6, error: 14%}
    range: {bytes: [5.8e6, 3.71e8], ns: [259000, 1.99e7]}
    ns: 0.04782*bytes
    corrections:
      1 of fp16 to fp16:
        Nx80x80x3x150 Nx80x80x3: {16: 1.07, 64: 1.12}
        Nx40x40x3x150 Nx40x40x3: {16: 0.926, 64: 1.07}
        Nx20x20x3x150 Nx20x20x3: {16: 0.934, 64: 0.926}
  ReduceMean:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 17, error: 5.3%}
    range: {bytes: [34, 2.62e7], ns: [1530, 61900]}
    ns: 1677 + 0.002384*bytes
    corrections:
      1 of fp16 to fp16:
        N: {16: 0.925, 32: 0.912, 64: 0.946, 256: 1.01, 12000: 2.53, 16000: 2.54, 20000: 2.33}
      1 of fp32 5HD to fp32 5HD:
        Nx2048x7x7 Nx2048: {16: 1.12, 32: 0.997, 64: 0.964}
  ReduceSum:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 49, error: 16%}
    range: {bytes: [18, 2.16e8], ns: [1610, 1760000]}
    ns:
      planes <= 8: 3102 + 1.659*out_bytes + 0.006792*bytes/width
      channels <= 39: 4033 + 0.00192*bytes + 6.128*out_rows/lane_waste
      else: 6744 + 0.003744*bytes/width
    corrections:
      1 of fp16 to fp16:
        N: {8: 0.519, 1280: 0.614, 5120: 0.99, 19200: 1.36, 76800: 1.21, 307200: 1.3, 1228800: 0.998}
        Nx2 N: {64: 0.967, 256: 1.25}
        Nx21128 N: {1280: 0.84, 5120: 0.847}
        Nx21128 21128: {1280: 1.44, 5120: 2.17}
        Nx128x768 128x768: {64: 1.05, 256: 1.46}
        Nx39 N: {12000: 0.829, 16000: 1.01, 20000: 1}
        Nx39x80 Nx80: {12000: 0.998, 16000: 0.997, 20000: 1.07}
        Nx80 N: {12000: 0.984, 16000: 1, 20000: 1}
        Nx80x80x3x80: {16: 0.993, 64: 0.946}
        Nx40x40x3x80: {16: 0.823, 64: 0.991}
        Nx20x20x3x80: {16: 1.23, 64: 0.97}
        Nx80x80x3: {16: 1.02, 64: 1.02}
        Nx40x40x3: {16: 0.957, 64: 1}
        Nx20x20x3: {16: 1.04, 64: 1.02}
      1 of fp32 to fp32:
        Nx50x768 50x768: {64: 0.981, 256: 1.23}
        Nx1x1x1x1x768 1x1x768: {64: 0.911, 256: 0.91}
  ReluGrad:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 12, error: 2.7%}
    range: {bytes: [1.84e7, 2.46e8], ns: [10800, 101000]}
    ns: 4173 + 0.0003665*bytes
    corrections:
      2 of fp32 NZ to fp32 NZ:
        Nx128: {12000: 0.986, 16000: 1.06, 20000: 1.07}
        Nx256: {12000: 0.98, 16000: 1.01, 20000: 0.982}
        Nx512: {12000: 0.95, 16000: 0.997, 20000: 0.987}
        Nx1024: {12000: 0.987, 16000: 1.04, 20000: 1.07}
  ReluGradV2:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 98, error: 9%}
    range: {bytes: [1670000, 7.52e8], ns: [4750, 695000]}
    cores: 32
    ns: 3257 + 0.000491*bytes + 0.0001938*bytes*batch_waste
    corrections:
      2 of fp32 5HD to fp32 5HD:
        Nx192x8x8 Nx12x8x8x2: {16: 1, 64: 0.993}
        Nx320x8x8 Nx20x8x8x2: {16: 1.15, 64: 1.01}
        Nx384x8x8 Nx24x8x8x2: {16: 0.933, 64: 0.958}
        Nx192x17x17 Nx12x17x17x2: {16: 0.886, 64: 1}
        Nx96x17x17 Nx6x17x17x2: {16: 1.15, 64: 1}
        Nx384x17x17 Nx24x17x17x2: {16: 1.08, 64: 0.982}
        Nx64x35x35 Nx4x35x35x2: {16: 0.882, 64: 0.97}
        Nx96x35x35 Nx6x35x35x2: {16: 0.943, 64: 0.977}
        Nx32x35x35 Nx2x35x35x2: {16: 1.07, 64: 0.986}
        Nx192x71x71 Nx12x71x71x2: {16: 1.79, 64: 1.91}
        Nx64x147x147 Nx4x147x147x2: {16: 1.03, 64: 1.02}
        Nx2048x7x7 Nx128x7x7x2: {16: 0.925, 32: 1.2, 64: 0.936}
        Nx64x112x112 Nx4x112x112x2: {16: 0.983, 32: 1.29, 64: 1.01}
  ResizeNearestNeighbor:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 4, error: 3.7%}
    range: {bytes: [1.64e7, 1.31e8], ns: [28100, 247000]}
    ns: 0.001702*bytes
    corrections:
      1 of fp16 5HD to fp16 5HD:
        Nx256x20x20 Nx256x40x40: {16: 1.01, 64: 0.976}
        Nx128x40x40 Nx128x80x80: {16: 0.984, 64: 1.11}
  ResizeNearestNeighborGrad:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 4, error: 1.5%}
    range: {bytes: [1.64e7, 1.31e8], ns: [251000, 1410000]}
    ns: 122100 + 0.007776*bytes
    corrections:
      1 of fp16 5HD to fp16 5HD:
        Nx128x80x80 Nx128x40x40: {16: 0.742, 64: 0.995}
        Nx256x40x40 Nx256x20x20: {16: 1.01, 64: 2.23}
  Select:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 8, error: 13%}
    range: {bytes: [10, 2560000], ns: [1510, 10600]}
    ns: 1681 + 0.003562*bytes
    corrections:
      3 of fp32 to fp16:
        scalar: 0.896
        Nx1001: {64: 1.41, 256: 0.982}
  Sigmoid:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 126, error: 0.79%}
    range: {bytes: [154000, 8.39e8], ns: [4770, 2210000]}
    cores: 32
    ns: 4155 + 0.002627*bytes + 0.05596*ramp
    corrections:
      1 of fp16 5HD to fp16 5HD:
        Nx256x40x40: {16: 1, 64: 0.999}
        Nx512x20x20: {16: 1, 64: 1}
        Nx256x20x20: {16: 1.02, 64: 1.01}
      1 of fp16 NZ to fp16 NZ:
        Nx16: {12000: 0.874, 20000: 1.06}
      1 of fp16 to fp16:
        Nx20x20x3x2: {16: 1.02, 64: 0.95}
        Nx40x40x3x2: {16: 0.996, 64: 1.04}
        Nx80x80x3x2: {16: 0.995, 64: 0.993}
  SigmoidCrossEntropyWithLogits:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 15, error: 1.6%}
    range: {bytes: [72000, 5.9e8], ns: [4290, 1.3e6]}
    ns: 4872 + 0.002228*bytes
    corrections:
      2 of fp16 to fp16:
        N: {12000: 0.853, 16000: 1.15, 20000: 1.16}
        Nx80x80x3: {16: 1.12, 64: 1.12}
        Nx40x40x3: {16: 0.994, 64: 1.01}
        Nx20x20x3: {16: 0.88, 64: 0.891}
  SigmoidCrossEntropyWithLogitsGrad:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 15, error: 11%}
    range: {bytes: [96000, 7.86e8], ns: [4560, 1.6e6]}
    ns: 4436 + 0.002015*bytes
    corrections:
      3 of fp16 to fp16:
        N: {12000: 0.985, 16000: 1.01, 20000: 1.02}
        Nx80x80x3x80: {16: 1.01, 64: 1.01}
        Nx40x40x3x80: {16: 0.989, 64: 1.01}
        Nx20x20x3x80: {16: 0.894, 64: 1.01}
        Nx80x80x3: {16: 0.954, 64: 1.05}
        Nx40x40x3: {16: 0.941, 64: 0.947}
        Nx20x20x3: {16: 1.49, 64: 1}
  SigmoidGrad:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 124, error: 22%}
    range: {bytes: [230000, 1.26e9], ns: [4390, 2540000]}
    ns:
      bytes <= 1e8: 4063 + 0.001389*bytes
      else: 0.002029*bytes
    corrections:
      2 of fp16 5HD to fp16 5HD:
        Nx512x20x20: {16: 0.835, 64: 1.04}
        Nx256x20x20: {16: 0.691, 64: 0.98}
        Nx256x40x40: {16: 0.897, 64: 1}
        Nx128x40x40: {16: 0.862, 64: 1.04}
        Nx128x80x80: {16: 1.04, 64: 0.999}
        Nx64x80x80: {16: 0.939, 64: 1.01}
        Nx64x160x160: {16: 1, 64: 0.994}
        Nx32x160x160: {16: 1.03, 64: 0.999}
        Nx32x320x320: {16: 1, 64: 0.995}
      2 of fp16 to fp16:
        Nx20x20x3x2: {16: 1, 64: 0.995}
        Nx40x40x3x2: {16: 0.995, 64: 1.04}
        Nx80x80x3x2: {16: 1.02, 64: 1.28}
  Slice:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 59, error: 10%}
    range: {bytes: [3330000, 1.2e8], ns: [3780, 95000]}
    ns: 3780 + 0.001877*out_elements + 2.653e-6*out_elements*out_height
    corrections:
      1 of fp32 5HD to fp32 5HD:
        Nx2048x8x8 Nx192x8x8: {16: 1.17, 64: 0.995}
        Nx2048x8x8 Nx320x8x8: {16: 1.01, 64: 0.845}
        Nx2048x8x8 Nx768x8x8: {16: 0.993, 64: 1.13}
        Nx1280x8x8 Nx320x8x8: {16: 1, 64: 0.886}
        Nx768x17x17 Nx96x17x17: {16: 1.28, 64: 0.935}
        Nx768x17x17 Nx384x17x17: {16: 1.24, 64: 0.985}
        Nx768x17x17 Nx288x17x17: {16: 0.964, 64: 1.09}
        Nx288x35x35 Nx64x35x35: {16: 0.867, 64: 1.16}
        Nx288x35x35 Nx96x35x35: {16: 0.995, 64: 1.07}
        Nx256x35x35 Nx32x35x35: {16: 0.954, 64: 0.975}
        Nx256x35x35 Nx96x35x35: {16: 1.05, 64: 1.08}
        Nx256x35x35 Nx64x35x35: {16: 0.905, 64: 0.99}
      1 of fp32 to fp32:
        Nx50x768 Nx49x768: {64: 0.846, 256: 0.831}
        Nx50x768 Nx1x768: {64: 1.05, 256: 0.91}
  Softmax:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 48, error: 37%}
    range: {bytes: [1.54e7, 4.03e8], ns: [127000, 2710000]}
    ns: 517300
    corrections:
      1 of fp32 NZ to fp32 NZ:
        Nx12x128x128: {64: 0.245, 256: 0.964}
      1 of fp32 to fp32:
        Nx12x50x50: {64: 1.32, 256: 5.25}
  SoftmaxCrossEntropyWithLogits:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 9, error: 50%}
    range: {bytes: [9630, 1540000], ns: [32000, 370000]}
    ns: 41990
    corrections:
      2 of fp16 to fp16:
        Nx100 N: {16: 2.24, 32: 4.44, 64: 8.82}
        Nx1001 N: {64: 0.763, 256: 0.968}
  SoftmaxGradExt:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 24, error: 1.4%}
    range: {bytes: [1.51e8, 6.04e8], ns: [83700, 335000]}
    ns: 0.0005545*bytes
  Split:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 54, error: 30%}
    range: {bytes: [307000, 4.19e8], ns: [3900, 1770000]}
    ns:
      lane_waste <= 1.3: 0.01536*elements/width
      else: 12.92*planes/height
    corrections:
      1 of fp16 5HD to fp16 5HD:
        Nx512x20x20 Nx256x20x20: {16: 0.889, 64: 0.937}
        Nx256x40x40 Nx128x40x40: {16: 0.667, 64: 1.19}
        Nx128x80x80 Nx64x80x80: {16: 0.735, 64: 1.2}
        Nx256x80x80 Nx128x80x80: {16: 0.998, 64: 1.11}
        Nx512x40x40 Nx256x40x40: {16: 0.707, 64: 1.2}
        Nx1024x20x20 Nx256x20x20: {16: 0.915, 64: 1.36}
        Nx64x160x160 Nx32x160x160: {16: 1, 64: 1.11}
      1 of fp16 to fp16:
        Nx20x20x3x4 Nx20x20x3: {16: 1.14, 64: 1.03}
        Nx20x20x3x4 Nx20x20x3x2: {16: 1.11, 64: 1}
        Nx40x40x3x4 Nx40x40x3: {16: 1.04, 64: 1}
        Nx40x40x3x4 Nx40x40x3x2: {16: 1, 64: 0.973}
        Nx80x80x3x4 Nx80x80x3: {16: 1, 64: 1}
        Nx80x80x3x4 Nx80x80x3x2: {16: 0.974, 64: 0.97}
      1 of fp32 5HD to fp32 5HD:
        Nx768x8x8 Nx384x8x8: {16: 1.29, 64: 0.664}
        Nx768x17x17 Nx192x17x17: {16: 0.963, 64: 0.676}
  Sqrt:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 824, error: 1.7%}
    range: {bytes: [4, 4], ns: [1290, 1290]}
    ns: 1292 + 0.000714*bytes
  Square:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 3, error: 6.5%}
    range: {bytes: [3840000, 6.4e6], ns: [6030, 8600]}
    ns: 1930 + 0.001067*bytes
    corrections:
      1 of fp16 to fp16:
        Nx80: {12000: 1, 16000: 1.06, 20000: 0.982}
  SquareSumV1:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 829, error: 39%}
    range: {bytes: [6, 1.28e8], ns: [1600, 347000]}
    ns: 1740 + 0.002173*bytes + 4.504*root
    corrections:
      1 of fp16 to fp16:
        N: {2: 0.914, 768: 0.861, 3072: 1.26, 21128: 1.69}
        Nx768: {2: 1.02, 512: 0.923, 768: 1.01, 3072: 0.768, 21128: 0.765}
        768x3072: 1.05
        Nx39x80 Nx80: {12000: 0.845, 16000: 1.31, 20000: 1.1}
  SquareSumV2:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 418, error: 3.5%}
    range: {bytes: [10, 6.49e7], ns: [1910, 145000]}
    ns: 2021 + 0.001701*bytes + 8.888*root
    corrections:
      1 of fp16 to fp16:
        Nx768: {2: 1.04, 512: 0.778, 768: 1.13, 3072: 0.905, 21128: 0.977}
        N: {2: 0.938, 768: 0.859, 3072: 1.12, 21128: 1.22, 184965: 0.925}
        768x3072: 1.16
        184965x80: 1.06
  StridedSlice:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 218, error: 5.1%}
    range: {bytes: [512, 1.11e9], ns: [2770, 1.05e7]}
    ns:
      out_row <= 20 and row <= 20: 4372 + 0.03642*out_rows + 0.003422*bytes
      out_row <= 20: 2176 + 0.002258*out_bytes*row + 0.219*out_rows/out_row
      else: 2792 + 0.000131*bytes + 0.007316*out_rows*row
    corrections:
      1 of fp16 to fp16:
        Nx128x768 Nx1x768: {64: 1.04, 256: 1.04}
        Nx80x80x3x85 Nx80x80x3: {16: 1.07, 64: 1.01}
        Nx40x40x3x85 Nx40x40x3: {16: 1.01, 64: 1.08}
        Nx20x20x3x85 Nx20x20x3: {16: 0.977, 64: 0.93}
        Nx80x80x3x85 Nx80x80x3x80: {16: 1.08, 64: 1.21}
        Nx40x40x3x85 Nx40x40x3x80: {16: 0.771, 64: 1.11}
        Nx20x20x3x85 Nx20x20x3x80: {16: 0.766, 64: 0.669}
        Nx20x20x3x85 Nx20x20x3x2: {16: 1.03, 64: 0.96}
        Nx40x40x3x85 Nx40x40x3x2: {16: 0.953, 64: 0.977}
        Nx80x80x3x85 Nx80x80x3x2: {16: 0.972, 64: 0.963}
        Nx1x1x1x150x4 Nx1x1x1x150x2: {16: 1.05, 64: 1.02}
        Nx1x1x1x150x2 Nx1x1x1x150: {16: 0.969, 64: 1.03}
        Nx80x80x3x85 Nx80x80x3x4: {16: 0.995, 64: 0.967}
        Nx80x80x3x4 Nx80x80x3: {16: 1.01, 64: 1.02}
        Nx4 N: {19200: 1.01, 76800: 1.01, 307200: 1.01, 1228800: 1.03}
        Nx40x40x3x85 Nx40x40x3x4: {16: 1.05, 64: 1.04}
        Nx40x40x3x4 Nx40x40x3: {16: 0.979, 64: 1.02}
        Nx20x20x3x85 Nx20x20x3x4: {16: 1.08, 64: 1.05}
        Nx20x20x3x4 Nx20x20x3: {16: 1.05, 64: 1.01}
        Nx80x80x3x1x2 Nx80x80x3: {16: 0.987, 64: 0.992}
        Nx40x40x3x1x4 Nx40x40x3x1x2: {16: 0.977, 64: 0.987}
        Nx40x40x3x1x2 Nx40x40x3: {16: 1, 64: 0.987}
        Nx20x20x3x1x4 Nx20x20x3x1x2: {16: 0.967, 64: 0.967}
        Nx20x20x3x1x2 Nx20x20x3: {16: 0.945, 64: 0.983}
      1 of fp32 to fp32:
        1x50x768: 1.26
        Nx50x768 Nx768: {64: 0.681, 256: 0.922}
  StridedSliceGrad:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 150, error: 5.8%}
    range: {bytes: [192000, 4.06e8], ns: [3540, 2110000]}
    ns:
      row_align <= 4: 0.05774*elements/height
      else: 5206 + 0.003482*rows + 0.007186*elements/width
    corrections:
      1 of fp16 to fp16:
        Nx1x768 Nx128x768: {64: 1.05, 256: 1.01}
        Nx80x80x3x80 Nx80x80x3x85: {16: 1.06, 64: 1.05}
        Nx40x40x3x80 Nx40x40x3x85: {16: 0.923, 64: 1.06}
        Nx20x20x3x80 Nx20x20x3x85: {16: 1.1, 64: 0.921}
        Nx80x80x3 Nx80x80x3x85: {16: 1.02, 64: 1.01}
        Nx40x40x3 Nx40x40x3x85: {16: 0.879, 64: 1.02}
        Nx20x20x3 Nx20x20x3x85: {16: 0.981, 64: 0.882}
        N Nx4: {19200: 1, 76800: 1.02, 307200: 1, 1228800: 0.993}
        Nx20x20x3 Nx20x20x3x4: {16: 0.993, 64: 1.03}
        Nx20x20x3x2 Nx20x20x3x85: {16: 0.976, 64: 0.876}
        Nx40x40x3 Nx40x40x3x4: {16: 1.01, 64: 1}
        Nx40x40x3x2 Nx40x40x3x85: {16: 0.874, 64: 1.01}
        Nx80x80x3x2 Nx80x80x3x85: {16: 1.02, 64: 1.01}
      1 of fp32 to fp32:
        Nx768 Nx50x768: {64: 0.676, 256: 0.915}
        1x50x768: 0.671
  Sub:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 555, error: 9.5%}
    range: {bytes: [6, 2.21e9], ns: [1410, 4430000]}
    ns:
      rows <= 400: 1555 + 0.01162*bytes
      bytes <= 5e7 and batch <= 30: 2841 + 0.006119*elements
      bytes <= 5e7: 4293 + 0.000782*bytes
      else: 0.001995*bytes
    corrections:
      2 of fp16 NZ to fp16 NZ:
        768x3072: 1.15
        Nx768: {768: 1.06, 1008: 0.925, 3072: 0.938}
      2 of fp16 to fp16:
        scalar: 0.905
        Nx80: {12000: 0.849, 16000: 0.904, 20000: 0.942}
        1xNx768: {1: 1.1, 50: 0.901}
        N: {768: 0.98, 1001: 1.26, 3072: 1.1, 19200: 0.926, 76800: 0.943, 307200: 1.12, 1228800: 1.71}
        Nx80x80x3: {16: 1.04, 64: 0.957}
        Nx40x40x3: {16: 0.904, 64: 0.971}
        Nx1x1x1x150x2: {16: 1.02, 64: 1.07}
        Nx80x80x3x2: {16: 0.897, 64: 1.31}
        Nx80x80x3x1x2: {16: 1.07, 64: 1.08}
        Nx80x80x3x150x2: {16: 1, 64: 1}
        Nx80x80x3x150: {16: 0.997, 64: 1}
        Nx40x40x3x2: {16: 0.987, 64: 1.14}
        Nx40x40x3x1x2: {16: 0.989, 64: 1.01}
        Nx40x40x3x150x2: {16: 1.05, 64: 1.01}
        Nx40x40x3x150: {16: 0.819, 64: 0.989}
        Nx20x20x3x2: {16: 0.902, 64: 0.978}
        Nx20x20x3x1x2: {16: 1.03, 64: 0.956}
        Nx20x20x3x150x2: {16: 1.04, 64: 1.03}
        Nx20x20x3x150: {16: 0.944, 64: 0.71}
      2 of fp32 to fp32:
        Nx1x1x128: {64: 0.984, 256: 1.19}
      2 of int16 to int16:
        scalar: 0.974
  TanhGrad:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 2, error: 21%}
    range: {bytes: [590000, 2360000], ns: [5680, 6950]}
    ns: 5255 + 0.0007177*bytes
  TensorMove:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 14, error: 5.1%}
    range: {bytes: [64, 3120000], ns: [1620, 9680]}
    ns: 2061 + 6.58*root + 0.08474*rows
    corrections:
      1 of fp16 to fp16:
        N: {12000: 1.27, 16000: 1.08, 20000: 0.974}
        Nx39: {12000: 0.944, 16000: 1.01, 20000: 1.01}
        Nx1001: {64: 1.26, 256: 1.07}
      1 of int16 to int16:
        Nx39: {12000: 0.978, 16000: 0.954, 20000: 0.99}
        N: {16: 0.777, 32: 0.842, 64: 1.05}
  Tile:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 28, error: 8.3%}
    range: {bytes: [34, 2.16e8], ns: [1540, 403000]}
    ns:
      height <= 20: 1559 + 0.4657*in_bytes + 3.119*root
      else: 3816 + 0.00145*bytes + 0.3095*in_bytes/log_row
    corrections:
      1 of fp16 to fp16:
        N: {16: 0.979, 32: 1.06, 64: 1.02, 256: 1.01, 1280: 0.956, 5120: 0.995}
        N Nx2: {64: 0.724, 256: 1.17}
        N Nx21128: {1280: 1.01, 5120: 1.11}
        N Nx39: {12000: 1.04, 16000: 1.86, 20000: 1.01}
        N Nx80: {12000: 0.954, 16000: 1.05, 20000: 0.969}
        Nx1x80 Nx39x80: {12000: 0.973, 16000: 0.975, 20000: 0.971}
      1 of fp32 to fp32:
        Nx2048 Nx2048x7x7: {16: 1.01, 32: 1, 64: 0.758}
        1x1x768 Nx1x768: {64: 1.06, 256: 0.992}
  TransData:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 2838, error: 15%}
    range: {bytes: [1020, 8.66e8], ns: [3600, 1680000]}
    ns:
      planes <= 3500 and first_elements <= 1.8e7: 5514 + 0.001104*elements + 0.01534*elements/width/width
      planes <= 3500: 0.0001824*bytes + 389*planes + 0.03318*elements/width/width
      else: 3819 + 0.003864*bytes/lane_waste
    corrections:
      1 of fp16 5HD to fp16:
        Nx256x80x80 Nx255x80x80: {16: 0.919, 64: 0.978}
        Nx256x40x40 Nx255x40x40: {16: 0.843, 64: 0.999}
        Nx256x20x20 Nx255x20x20: {16: 1.01, 64: 1.03}
      1 of fp16 NZ to fp16:
        16x768 2x768: 0.777
        Nx768: {64: 1.16, 256: 1.05, 768: 0.843, 1280: 0.962, 3072: 0.897, 5120: 0.906}
        1x768xN: {768: 0.928, 3072: 0.971}
        768x3072: 0.92
        21136x768 21128x768: 1.16
        Nx16 N: {128: 0.774, 12000: 0.885, 16000: 1.06, 20000: 0.956}
        256x128: 0.979
        512x256: 0.912
        1024x512: 0.97
        3120x1024: 1.37
        112xN 100xN: {768: 1.06, 2048: 1.18}
        1008x768 1001x768: 1
      1 of fp16 to fp16 5HD:
        1x255 1x256: 0.806
        Nx255x20x20 Nx256x20x20: {16: 1.52, 64: 1.59}
        Nx255x40x40 Nx256x40x40: {16: 1.3, 64: 1.41}
        Nx255x80x80 Nx256x80x80: {16: 0.965, 64: 1.04}
      1 of fp16 to fp16 NZ:
        21128x768 21136x768: 1.22
        N Nx16: {12000: 1.01, 16000: 1.02, 20000: 1.08}
        768x3072: 1.26
        Nx768: {768: 0.97, 3072: 1.35}
      1 of fp32 5HD to fp32:
        Nx768: {16: 1.01, 64: 1.01}
        Nx2048: {16: 1.02, 32: 0.884, 64: 0.979}
      1 of fp32 NZ to fp32:
        Nx768: {16: 0.871, 64: 0.991, 256: 1.15, 3136: 0.919, 3200: 0.914, 8192: 0.986, 12544: 1.01, 12800: 0.983, 32768: 0.742}
        Nx16 Nx2: {64: 0.946, 256: 0.766}
        Nx112 Nx100: {16: 0.842, 32: 0.916, 64: 0.971}
        Nx2048: {16: 0.817, 32: 1.06, 64: 1.2}
        Nx12x64x64 Nx12x50x50: {64: 1.07, 256: 1.07}
        Nx12x64x64 Nx12x50x64: {64: 0.795, 256: 0.856}
        Nx3072: {3200: 1.06, 12800: 1.01}
        Nx1008 Nx1001: {64: 2.99, 256: 3.46}
      1 of fp32 to fp32 5HD:
        Nx3x299x299 Nx16x299x299: {16: 0.819, 64: 1.07}
        Nx768: {16: 1.01, 64: 0.983}
        Nx2048: {16: 0.978, 64: 1.07}
        Nx3x224x224 Nx16x224x224: {16: 0.993, 32: 0.938, 64: 0.912}
        Nx2048x7x7: {16: 0.984, 32: 0.973, 64: 0.969}
      1 of fp32 to fp32 NZ:
        21128x768 21136x768: 0.86
        Nx768: {16: 0.959, 64: 1.01, 256: 1.27, 768: 1.11, 1280: 1.08, 3072: 1, 3136: 1.05, 3200: 1.02, 5120: 1.09, 8192: 1.05, 12544: 0.939, 12800: 1.09, 32768: 0.732}
        Nx3072: {768: 0.86, 3136: 1.04, 3200: 0.979, 12544: 1.06, 12800: 0.988}
        2x768 16x768: 0.876
        Nx2 Nx16: {64: 0.789, 256: 0.867}
        Nx21128 Nx21136: {1280: 0.845, 5120: 1.26}
        256x128: 0.725
        512x256: 1.27
        1024x512: 1.06
        N Nx16: {128: 0.971, 12000: 1.04, 16000: 1.09, 20000: 1.11}
        3120x1024: 1.04
        Nx3120: {12000: 1.03, 16000: 0.989, 20000: 1.02}
        100xN 112xN: {768: 1.13, 2048: 1.02}
        Nx100 Nx112: {16: 1.03, 32: 1.41, 64: 1.12}
        Nx2048: {16: 0.823, 32: 0.932, 64: 0.98}
        1001x768 1008x768: 1.08
        Nx12x50x64 Nx12x64x64: {64: 0.953, 256: 0.801}
        Nx12x50x50 Nx12x64x64: {64: 1.2, 256: 1.19}
        Nx1001 Nx1008: {64: 1.15, 256: 1.47}
  Transpose:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 201, error: 50%}
    range: {bytes: [6530000, 4.18e8], ns: [14000, 1.31e7]}
    ns: 24.54*planes
    corrections:
      1 of fp16 to fp16:
        Nx20x20x3x85 Nx3x85x20x20: {16: 1, 64: 1.28}
        Nx40x40x3x85 Nx3x85x40x40: {16: 0.972, 64: 1.3}
        Nx80x80x3x85 Nx3x85x80x80: {16: 0.972, 64: 1.31}
        64x3x85xNxN 64xNxNx3x85: {20: 1.85, 40: 7.59, 80: 30.2}
      1 of fp32 to fp32:
        Nx50x12x64 Nx12x50x64: {64: 0.178, 256: 0.121}
        Nx12x50x64 Nx50x12x64: {64: 0.745, 256: 0.469}
  TransposeNOD:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 3, error: 81%}
    range: {bytes: [6530000, 1.04e8], ns: [46700, 353000]}
    ns: 26220 + 0.003179*bytes
    corrections:
      2 of fp16 to fp16:
        16x3x85xNxN 5 16xNxNx3x85: {20: 0.993, 40: 1.51, 80: 0.984}
  UnsortedSegmentSum:
    measured: {source: Huawei-Performance-Model/Ascend-910B, samples: 14, error: 22%}
    range: {bytes: [983000, 1.56e8], ns: [4750, 6910000]}
    ns: 8.77*second_elements
    corrections:
      2 of fp16 to fp16:
        5120x768 5120 32768x768: 0.892
        Nx768 N 2x768: {8192: 3.2, 32768: 2.88}
        Nx768 N 21128x768: {8192: 1.03, 32768: 1.03}
        128x768 128 512x768: 4.23
        1280x768 1280 8192x768: 0.728
        Nx39x8 Nx39 184965x8: {12000: 0.977, 16000: 1.11, 20000: 1.01}
        Nx39x80 Nx39 184965x80: {12000: 0.389, 16000: 0.388, 20000: 0.375}
