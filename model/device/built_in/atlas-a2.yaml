# Written by aclsim calibrate: edit seeds/, then run tools/regenerate-devices.
aclsim: 1
name: atlas-a2
description: "Atlas A2 (Ascend 910B), with the cores of a 910B1 or 910B2"
base: ideal
timestamp_hz: {value: 50000000, published: "CANN runtime source and documentation"}
aipp_rate: {value: 4000000000, assumed: "no measurement is known"}
has_contention: {value: 1, assumed: "running tasks share the chip"}
memory_efficiency: {value: 68, measured: "chiro2001/deepseek-v4.1-flash-ascend910B, wangYzh0912/npu-nvme", samples: 15}
cube_priority: {value: 25, assumed: "a matmul gave way to a Slice on a 910B3"}
vector_core_bandwidth: {value: 61GB/s, measured: "chiro2001/deepseek-v4.1-flash-ascend910B, wangYzh0912/npu-nvme", samples: 15}
kernel_setup: {value: 1.3us, measured: "chiro2001/deepseek-v4.1-flash-ascend910B, wangYzh0912/npu-nvme", samples: 15}
block_setup: {value: 98ns, measured: "chiro2001/deepseek-v4.1-flash-ascend910B, wangYzh0912/npu-nvme", samples: 15}
mix_restart: {value: 6us, assumed: "from one report of MoeInitRouting on two streams"}
kernel_latency: {value: 1.67us, measured: Ascend/msinsight, samples: 226}
kernel_bandwidth: {value: 1120GB/s, measured: Ascend/msinsight, samples: 226}
cube_gflops: {value: 156000, measured: "hicann/cann-bench, hudingyi688/aiconfigurator-npu", samples: 12}
launch_call: {value: 2.1us, measured: "BobbyWeng/cannbot-ascendc-vs-pypto, Westreety/AscendFast", samples: 8926}
event_call: {value: 4.94us, measured: "BobbyWeng/cannbot-ascendc-vs-pypto, Westreety/AscendFast", samples: 214}
sync_call: {value: 6.19us, measured: "BobbyWeng/cannbot-ascendc-vs-pypto, Westreety/AscendFast", samples: 4}
other_call: {value: 1us, assumed: "the getters in captures take 0.4 to 2 us"}
launch_latency: {value: 5us, measured: "BobbyWeng/cannbot-ascendc-vs-pypto, Westreety/AscendFast; only its sum with sync_wakeup is certain", samples: 2211}
task_gap: {value: 96ns, measured: "BobbyWeng/cannbot-ascendc-vs-pypto, Westreety/AscendFast", samples: 423}
marker_duration: {value: 20ns, measured: "BobbyWeng/cannbot-ascendc-vs-pypto, Westreety/AscendFast", samples: 142}
event_latency: {value: 900ns, measured: "BobbyWeng/cannbot-ascendc-vs-pypto, Westreety/AscendFast", samples: 72}
sync_wakeup: {value: 12.491us, measured: "BobbyWeng/cannbot-ascendc-vs-pypto, Westreety/AscendFast", samples: 46}
thread_wakeup: {value: 10us, assumed: "a usual futex wake-up"}
h2d_latency: {value: 10us, assumed: "as on atlas-a3"}
h2d_bandwidth: {value: 25.3GB/s, measured: "1 GiB of pinned memory on a 910B3, in vLLM-HUST/vllm-hust-dev-hub", samples: 20}
d2h_latency: {value: 10us, assumed: "as on atlas-a3"}
d2h_bandwidth: {value: 28.6GB/s, measured: "1 GiB of pinned memory on a 910B3, in vLLM-HUST/vllm-hust-dev-hub", samples: 20}
d2d_latency: {value: 700ns, measured: "small copies in Westreety/AscendFast", samples: 72}
d2d_bandwidth: {value: 769GB/s, assumed: "half of ascend-dmi's 1538 GB/s on a 910B3, taken to count both ways"}
ranks_per_node: {value: 8, published: "HCCL's user guide"}
has_link_mesh: {value: 1, published: "HCCL's user guide"}
has_nhr: {value: 1, published: "HCCL's user guide"}
link_latency: {value: 3us, measured: "all-reduces of one rank in Ascend/msinsight", samples: 6}
link_bandwidth: {value: 118GB/s, measured: "vLLM-HUST/vllm-hust-dev-hub, gameofdimension/limulidae, Ascend/msinsight", samples: 18}
link_step: {value: 6.8us, measured: "vLLM-HUST/vllm-hust-dev-hub, gameofdimension/limulidae, Ascend/msinsight", samples: 18}
aicpu_step: {value: 29us, assumed: "as on atlas-a3"}
aicpu_least: {value: 68us, assumed: "as on atlas-a3"}
aiv_step: {value: 5us, assumed: "as on atlas-a3"}
network_step: {value: 60us, assumed: "the figure that HCCL plans with; nothing was measured across nodes"}
network_bandwidth: {value: 20GB/s, assumed: "the figure that HCCL plans with; nothing was measured across nodes"}
profiler:
  enabled: false
  kernel_gap: {value: 697ns, measured: "BobbyWeng/cannbot-ascendc-vs-pypto, Westreety/AscendFast", samples: 2121}
  task_period: {value: 6.501us, measured: "BobbyWeng/cannbot-ascendc-vs-pypto, Westreety/AscendFast", samples: 2680}
operators:
  AdaptiveAvgPool3d:
    measured: {source: Ascend/msinsight, samples: 2}
    range: {bytes: [2360000, 2360000], ns: [16700, 16700]}
    chip: &chip1 {cube_cores: 24, vector_cores: 48, memory_bandwidth: 1759GB/s, l2_size: 192MiB, l2_bandwidth: 6000GB/s, cube_core_gflops: 15667, cube_core_int8_gops: 31334, cube_core_fp32_gflops: 7833, vector_core_gflops: 458}
    cores: 48
    ns: 2957 + 0.0003425*bytes + 11.04*rows + 8.59e-5*vector_ops + 0.0002658*spilled + 0.0001063*ragged
  AdaptiveAvgPool3dGrad:
    measured: {source: Ascend/msinsight, samples: 2}
    range: {bytes: [3540000, 3540000], ns: [11400, 11400]}
    chip: *chip1
    cores: 48
    ns: 9782 + 0.0003747*bytes + 0.2469*rows + 5.428e-5*vector_ops + 0.0001671*spilled + 7.215e-5*ragged
  Add:
    measured: {source: Ascend/msinsight, samples: 457, error: 22%, within: 1.63x}
    range: {bytes: [12, 1.56e9], ns: [1320, 2540000]}
    chip: &chip2 {cube_cores: 20, vector_cores: 40, memory_bandwidth: 880GB/s, l2_size: 96MiB, l2_bandwidth: 4460GB/s, cube_core_gflops: 13973, cube_core_int8_gops: 27946, cube_core_fp32_gflops: 6986, vector_core_gflops: 408}
    cores: 40
    ns: 1886 + 0.003004*out_bytes
    corrections:
      2 of fp16 ND to fp16 ND:
        4096x1x1024: 1.15
        4096x1xNx128: {8: 0.571, 16: 0.349}
      2 of fp32 ND to fp32 ND:
        1024xN: {2048: 1.04, 3072: 1.12}
        Nx1024: {4096: 0.899, 6144: 0.775, 151936: 1.36}
        N: {128: 0.996, 1024: 1.02}
        scalar: 0.7
      2 of int64 ND to int64 ND:
        scalar: 2.01
  BroadcastTo:
    measured: {source: Ascend/msinsight, samples: 2}
    range: {bytes: [1550, 1550], ns: [1940, 1940]}
    chip: *chip1
    cores: 48
    ns: 1943 + 0.0001706*bytes + 0.2081*rows + 4.549e-5*vector_ops + 0.0001421*spilled + 5.685e-5*ragged
  Cast:
    measured: {source: Ascend/msinsight, samples: 287, error: 17%, within: 2.08x}
    range: {bytes: [768, 9.33e8], ns: [1340, 1590000]}
    chip: *chip2
    cores: 40
    ns: 1380 + 0.0002519*bytes + 0.04607*rows + 0.4899*root + 0.001895*vector_ops + 0.0002134*spilled + 0.0001631*ragged
    corrections:
      1 of fp16 ND to fp32 ND:
        1x4096x1024: 0.855
      1 of fp32 ND to fp16 ND:
        4096x1x1x128: 0.577
        N: {128: 0.966, 1024: 0.968, 2097152: 1.07, 3145728: 1.04, 4194304: 1.06, 6291456: 1.09, 77791232: 0.948}
      1 of int64 ND to int32 ND:
        1x4096: 2.01
  Conv2D:
    measured: {source: Ascend/msinsight, samples: 10, error: 10%, within: 2.2x}
    range: {bytes: [1.34e7, 7.64e7], ns: [69900, 312000], flops: 2.87e10, layout: 5HD}
    chip: *chip1
    cores: 48
    ns: 4726 + 0.002924*bytes + 0.6263*peak_ns + 7.437e-7*flops + 0.0002206*spilled + 7.466e-5*ragged
    corrections:
      3 of fp32 5HD to fp32 5HD:
        32x8x224x224 968x64 64 32x64x55x55: 1.08
        32x64x27x27 1600x192 192 32x192x27x27: 1.06
        32x192x13x13 1728x384 384 32x384x13x13: 0.922
        32x256x13x13 2304x256 256: 0.925
  Conv2DBackpropFilter:
    measured: {source: Ascend/msinsight, samples: 10, error: 11%, within: 2.8x}
    range: {bytes: [1.34e7, 7.64e7], ns: [61000, 327000], flops: 2.87e10, layout: 5HD}
    chip: *chip1
    cores: 48
    ns: 5628 + 0.003184*bytes + 0.3593*peak_ns + 4.342e-7*flops + 0.0001663*spilled + 5.051e-5*ragged
    corrections:
      3 of fp32 5HD to fp32 Z:
        32x256x13x13 4 2304x256: 0.915
        32x384x13x13 4 32x256x13x13 3456x256: 1.02
        32x192x13x13 4 32x384x13x13 1728x384: 1.05
        32x64x27x27 4 32x192x27x27 1600x192: 0.823
        32x8x224x224 4 32x64x55x55 968x64: 1.15
  Conv2DBackpropInput:
    measured: {source: Ascend/msinsight, samples: 8, error: 7%, within: 1.34x}
    range: {bytes: [1.34e7, 2.51e7], ns: [79000, 153000], flops: 2.87e10, layout: 5HD}
    chip: *chip1
    cores: 48
    ns: 14150 + 0.0002935*bytes + 1.175*peak_ns + 1.472e-6*flops + 0.0002105*spilled + 0.0001004*ragged
    corrections:
      3 of int32 ND to fp32 5HD:
        4 3456x256 32x256x13x13 32x384x13x13: 0.916
        4 1728x384 32x384x13x13 32x192x13x13: 1.28
        4 1600x192 32x192x27x27 32x64x27x27: 0.98
  DSAGenBitMask:
    measured: {source: Ascend/msinsight, samples: 4, error: 41%}
    range: {bytes: [16400, 36900], ns: [2100, 3340]}
    chip: *chip1
    cores: 48
    ns: 2615 + 0.0001763*bytes + 0.2114*rows + 4.661e-5*vector_ops + 0.0001442*spilled + 5.769e-5*ragged
    corrections:
      1 of fp16 ND to int8 ND:
        N: {16384: 0.802, 36864: 1.27}
  DropOutDoMask:
    measured: {source: Ascend/msinsight, samples: 8, error: 29%}
    range: {bytes: [1060000, 2.4e6], ns: [8880, 12900]}
    chip: *chip1
    cores: 48
    ns: 5980 + 0.002689*bytes + 0.542*rows + 0.0001214*vector_ops + 0.000364*spilled + 0.0001456*ragged
  Equal:
    measured: {source: Ascend/msinsight, samples: 2}
    range: {bytes: [9, 9], ns: [1900, 1900]}
    chip: *chip2
    cores: 40
    ns: 1904 + 0.0003409*bytes + 0.25*rows + 6.127e-5*vector_ops + 0.0002841*spilled + 0.0001136*ragged
  Fill:
    measured: {source: Ascend/msinsight, samples: 2}
    range: {bytes: [16, 16], ns: [1400, 1400]}
    chip: *chip1
    cores: 48
    ns: 1407 + 0.0001706*bytes + 0.2081*rows + 4.549e-5*vector_ops + 0.0001421*spilled + 5.685e-5*ragged
  ForeachAddList:
    measured: {source: Ascend/msinsight, samples: 6}
    range: {bytes: [7.33e8, 7.33e8], ns: [628000, 628000]}
    chip: *chip1
    cores: 48
    ns: 2512 + 0.0005889*bytes + 0.352*rows + 7.768e-5*vector_ops + 0.000278*spilled + 9.577e-5*ragged
  ForeachMulScalar:
    measured: {source: Ascend/msinsight, samples: 2}
    range: {bytes: [4.89e8, 4.89e8], ns: [304000, 304000]}
    chip: *chip1
    cores: 48
    ns: 2515 + 0.0004004*bytes + 0.3115*rows + 6.902e-5*vector_ops + 0.0002366*spilled + 8.468e-5*ragged
  LogSoftmaxGrad:
    measured: {source: Ascend/msinsight, samples: 2}
    range: {bytes: [384000, 384000], ns: [11700, 11700]}
    chip: *chip1
    cores: 48
    ns: 11450 + 0.0001743*bytes + 0.2112*rows + 4.589e-5*vector_ops + 0.0001432*spilled + 5.73e-5*ragged
  LogSoftmaxV2:
    measured: {source: Ascend/msinsight, samples: 2}
    range: {bytes: [256000, 256000], ns: [18000, 18000]}
    chip: *chip1
    cores: 48
    ns: 17630 + 0.0001731*bytes + 0.2108*rows + 4.602e-5*vector_ops + 0.0001431*spilled + 5.724e-5*ragged
  MatMul:
    measured: {source: hudingyi688/aiconfigurator-npu, samples: 846, error: 4.1%, within: 1.13x}
    range: {bytes: [132000, 1.07e9], ns: [5110, 1.39e7], flops: 4.4e12, rank: 2}
    chip: *chip1
    cores: 48
    ns:
      second_elements <= 8e6 and depth <= 14000 and out_rows <= 3: 5349 + 0.001084*second_elements
      second_elements <= 8e6 and depth <= 14000 and out_rows <= 6 and out_row <= 700: 11210
      second_elements <= 8e6 and depth <= 14000 and out_rows <= 10 and out_row <= 700: 8944 + 0.1818*out_bytes + 2.936e-8*round_flops
      second_elements <= 8e6 and depth <= 14000 and out_rows <= 10 and out_row <= 3000: 9387 + 1.219e-6*round_flops
      second_elements <= 8e6 and depth <= 14000 and out_rows <= 10: 4649 + 0.0005639*bytes
      second_elements <= 8e6 and depth <= 14000 and out_rows <= 90 and round_flops <= 1e9: 3197 + 6.296e-6*round_flops
      second_elements <= 8e6 and depth <= 14000 and out_rows <= 90 and out_bytes <= 50000: 4521 + 0.01253*first_elements + 2.694e-5*flops
      second_elements <= 8e6 and depth <= 14000 and out_rows <= 90: 5472 + 0.0003841*bytes + 0.01054*first_elements
      second_elements <= 8e6 and depth <= 14000 and bytes <= 1.1e6: 9311
      second_elements <= 8e6 and depth <= 14000 and bytes <= 1.4e8: 7229 + 2.899e-6*flops + 0.0002265*first_elements + 6.003e-5*bytes + 0.7696*depth
      second_elements <= 8e6 and depth <= 14000: 0.0006168*first_elements + 0.000472*spilled + 2.704e-6*round_flops
      second_elements <= 8e6: 2.102*peak_ns + 7.271e-7*round_flops
      second_elements <= 2e7 and out_rows <= 10 and round_flops <= 5.6e9: 0.0005539*bytes + 8.427e-7*round_flops
      second_elements <= 2e7 and out_rows <= 10 and round_flops <= 1.5e10: 5863 + 0.0004694*bytes + 0.779*depth
      second_elements <= 2e7 and out_rows <= 10: 5910 + 1.286e-7*round_flops + 0.00244*second_elements
      second_elements <= 2e7 and depth <= 14000: 2.936e-6*flops + 0.0006768*first_elements + 0.001172*second_elements + 0.0002469*spilled + 0.2622*depth
      second_elements <= 2e7: 3.721e-6*flops + 6.628e-7*round_flops + 0.001047*second_elements
      out_rows <= 200 and out_row <= 7700 and round_flops <= 1.6e10: 53050 + 0.01706*first_elements
      out_rows <= 200 and out_row <= 7700: 3915 + 0.0008672*bytes + 0.007618*first_elements
      out_rows <= 200 and depth <= 7700: 7305 + 1.706e-6*round_flops + 9.537e-7*flops + 0.0002272*spilled + 0.0008605*second_elements
      out_rows <= 200: 1.42e-6*flops + 0.0009472*second_elements + 1.205e-6*round_flops + 0.0001908*spilled
      depth <= 14000 and out_rows <= 700: 3.568e-6*flops + 1.983*depth + 0.001028*second_elements
      depth <= 14000: 3.125e-6*round_flops + 0.0005999*second_elements
      else: 2.969e-6*flops + 0.001174*bytes
  MaxPoolGradWithArgmaxV1:
    measured: {source: Ascend/msinsight, samples: 6, error: 110%}
    range: {bytes: [9.72e7, 3.05e8], ns: [1e5, 109000], peak: 1.17x}
    chip: *chip1
    cores: 48
    ns: 4257 + 5.483e-5*bytes + 0.01201*rows + 0.3665*root + 1.801e-5*vector_ops + 3.807e-5*spilled + 1.927e-5*ragged
    corrections:
      3 of fp32 5HD to fp32 5HD:
        32x256x13x13 32x256x6x6 32x256x9x9x4x16: 2.4
        32x64x55x55 32x64x27x27 32x64x9x9x47x16: 0.76
  MaxPoolWithArgmaxV1:
    measured: {source: Ascend/msinsight, samples: 6, error: 4.3%}
    range: {bytes: [7310000, 3.25e7], ns: [80000, 170000], layout: 5HD}
    chip: *chip1
    cores: 48
    ns: 2567 + 0.0006792*bytes + 0.4872*rows + 1.095*root + 9.573e-5*vector_ops + 0.0002913*spilled + 0.002501*ragged
    corrections:
      1 of fp32 5HD to fp32 5HD:
        32x64x55x55 32x64x27x27 32x64x9x47: 1.02
        32x192x27x27 32x192x13x13 32x192x9x12: 0.977
  MemSet:
    measured: {source: Ascend/msinsight, samples: 26}
    range: {bytes: [0, 0], ns: [5340, 5340]}
    chip: *chip2
    cores: 40
    ns: 5340
  Mul:
    measured: {source: Ascend/msinsight, samples: 173, error: 110%, within: 3x}
    range: {bytes: [1030, 1.76e9], ns: [1460, 2660000]}
    chip: *chip2
    cores: 40
    ns: 1424 + 0.001195*bytes + 2.057*rows + 6.453*root + 0.0001047*vector_ops + 0.0002615*spilled + 0.0001843*ragged
    corrections:
      "1+1 of fp32 ND to fp32 ND":
        4096x1x1x128: 0.355
        N: {128: 0.973, 1024: 1.02, 2097152: 0.966, 3145728: 0.996, 4194304: 1.02, 6291456: 1.16, 77791232: 1.06, 155582464: 0.934, 220233216: 0.969}
  NLLLoss:
    measured: {source: Ascend/msinsight, samples: 2}
    range: {bytes: [132000, 132000], ns: [14200, 14200]}
    chip: *chip1
    cores: 48
    ns: 14010 + 0.0001719*bytes + 0.21*rows + 4.567e-5*vector_ops + 0.0001425*spilled + 5.702e-5*ragged
  NLLLossGrad:
    measured: {source: Ascend/msinsight, samples: 2}
    range: {bytes: [260000, 260000], ns: [8180, 8180]}
    chip: *chip1
    cores: 48
    ns: 8047 + 0.0001736*bytes + 0.211*rows + 4.584e-5*vector_ops + 0.0001431*spilled + 5.724e-5*ragged
  OnesLike:
    measured: {source: Ascend/msinsight, samples: 2}
    range: {bytes: [8, 8], ns: [1220, 1220]}
    chip: *chip2
    cores: 40
    ns: 1227 + 0.0003409*bytes + 0.2498*rows + 6.127e-5*vector_ops + 0.0002841*spilled + 0.0001136*ragged
  RealDiv:
    measured: {source: Ascend/msinsight, samples: 4}
    range: {bytes: [12, 12], ns: [1380, 1380]}
    chip: *chip1
    cores: 48
    ns: 1386 + 0.0001706*bytes + 0.2081*rows + 4.549e-5*vector_ops + 0.0001421*spilled + 5.685e-5*ragged
  ReduceSum:
    measured: {source: Ascend/msinsight, samples: 20, error: 4.8%, within: 1.22x}
    range: {bytes: [140, 2.48e7], ns: [4680, 40500]}
    chip: *chip1
    cores: 48
    ns: 4982 + 0.0001647*bytes + 0.05071*rows + 9.715*root + 5.381e-5*vector_ops + 0.000185*spilled + 4.432e-5*ragged
    corrections:
      "1+1 of fp32 ND to fp32 ND":
        N: {32: 0.929, 160: 0.979}
        32xN 1xN: {1000: 2.26, 4096: 2.14}
      2 of fp32 ND to fp32 ND:
        32xNx169 2 N: {256: 0.975, 384: 0.954}
        32x192x729 2 192: 0.893
        32x64x3025 2 64: 1.13
  Relu:
    measured: {source: Ascend/msinsight, samples: 14, error: 12%, within: 1.34x}
    range: {bytes: [1050000, 4.96e7], ns: [2900, 15200]}
    chip: *chip1
    cores: 48
    ns: 2612 + 0.000129*bytes + 0.02135*rows + 0.3269*root + 3.361e-5*vector_ops + 0.0001052*spilled + 3.631e-5*ragged
    corrections:
      1 of fp32 ND to fp32 ND:
        32xNx13x13: {256: 0.958, 384: 1.05}
  ReluGrad:
    measured: {source: Ascend/msinsight, samples: 14, error: 9.7%, within: 1.18x}
    range: {bytes: [1570000, 7.43e7], ns: [9060, 26400]}
    chip: *chip1
    cores: 48
    ns: 8650 + 0.0001276*bytes + 0.02398*rows + 0.4061*root + 3.481e-5*vector_ops + 0.0001092*spilled + 4.043e-5*ragged
    corrections:
      2 of fp32 ND to fp32 ND:
        32xNx13x13: {256: 1.04, 384: 0.974}
        32x192x27x27: 0.964
        32x64x55x55: 1.03
  TensorMove:
    measured: {source: Ascend/msinsight, samples: 85, error: 5.5%, within: 1.49x}
    range: {bytes: [1.68e7, 6.22e8], ns: [7940, 961000]}
    chip: *chip2
    cores: 40
    ns: 2503 + 0.0002357*bytes + 0.1172*rows + 0.5491*root + 7.206e-5*vector_ops + 0.001346*spilled + 0.0001615*ragged
    corrections:
      1 of fp16 ND to fp16 ND:
        4096x1xNx128: {8: 0.973, 16: 1.02}
      1 of fp32 ND to fp32 ND:
        N: {2097152: 1.01, 3145728: 1.01, 4194304: 1, 6291456: 0.974, 77791232: 1.02}
  TopKV2:
    measured: {source: Ascend/msinsight, samples: 2}
    range: {bytes: [129000, 129000], ns: [11200, 11200]}
    chip: *chip1
    cores: 48
    ns: 11010 + 0.0001727*bytes + 0.2112*rows + 4.634e-5*vector_ops + 0.0001432*spilled + 5.73e-5*ragged
  TransData:
    measured: {source: Ascend/msinsight, samples: 114, error: 12%, within: 1.26x}
    range: {bytes: [341000, 7.06e7], ns: [6240, 55200]}
    chip: *chip1
    cores: 48
    ns:
      batch_waste <= 1.3: 0.002686*bytes + 22.7*root + 0.02409*rows
      in_layout <= 0: 7516 + 0.7022*planes + 0.002276*elements
      else: 1.065*planes + 9.951*root
    corrections:
      1 of fp32 5HD to fp32 ND:
        32x64xNxN: {27: 1.05, 55: 1.04}
        32x192xNxN: {13: 1.09, 27: 0.914}
        32xNx13x13: {256: 0.94, 384: 1.02}
        32x256x6x6: 0.999
      1 of fp32 ND to fp32 5HD:
        32x3x224x224 32x8x224x224: 1.49
        32x64xNxN: {27: 0.976, 55: 1.01}
        32x192xNxN: {13: 1.01, 27: 1.01}
        32xNx13x13: {256: 0.963, 384: 0.986}
        32x256x6x6: 1.23
      1 of fp32 ND to fp32 Z:
        64x3x11x11 968x64: 0.947
        192x64x5x5 1600x192: 1.09
        256x384x3x3 3456x256: 1.11
        256x256x3x3 2304x256: 0.965
  Transpose:
    measured: {source: hicann/cann-bench, samples: 10, error: 8%, within: 1.81x}
    range: {bytes: [3670000, 5.37e8], ns: [15200, 979000]}
    chip: *chip1
    cores: 48
    ns: 3991 + 0.0002543*bytes + 0.06581*rows + 11.41*root + 0.00013*vector_ops + 0.001322*spilled + 0.001599*ragged
    corrections:
      1 of fp16 ND to fp16 ND:
        64x32x512x128 64x512x32x128: 1.03
        NxN: {1023: 1.23, 4096: 0.975}
        2049x513 513x2049: 0.949
        2x7x256x256: 0.931
        11x13x17x67x67 67x67x17x13x11: 0.916
      1 of fp32 ND to fp32 ND:
        512x2049 2049x512: 1.05
      1 of int8 ND to int8 ND:
        4097x511 511x4097: 8.2
  Abs:
    measured: {source: Ascend/msinsight, samples: 2}
    range: {bytes: [8, 8], ns: [1320, 1320]}
    chip: *chip2
    cores: 40
    ns: 1327 + 0.0003409*bytes + 0.2498*rows + 6.127e-5*vector_ops + 0.0002841*spilled + 0.0001136*ragged
  ApplyAdamWV2:
    measured: {source: Ascend/msinsight, samples: 57, error: 3.1%, within: 1.18x}
    range: {bytes: [2570, 1.56e9], ns: [3700, 3680000]}
    chip: *chip2
    cores: 40
    ns: 3579 + 0.001764*bytes + 0.5672*rows + 13.55*root + 0.0001487*vector_ops + 0.0004625*spilled + 0.0002578*ragged
    corrections:
      "4+1 of fp32 ND to fp32 ND":
        N: {128: 0.99, 1024: 1.01, 2097152: 1.04, 3145728: 1, 4194304: 0.995, 6291456: 0.978, 77791232: 0.994}
  Attention:
    measured: {source: hicann/cann-bench, samples: 29, error: 12%, within: 1.26x}
    range: {bytes: [1050000, 5.05e8], ns: [26800, 706000], flops: 1.46e11, rank: 4}
    chip: *chip1
    cores: 48
    ns: 35890 + 0.0005505*bytes + 0.4797*peak_ns + 1.541e-6*flops + 9.791e-5*vector_ops + 9.194e-5*spilled + 6.621e-5*ragged
    corrections:
      3 of fp16 ND to fp16 ND:
        2x128xNx128 2x128x8x128: {32: 0.993, 128: 1.22}
        2x128x32x256 2x128x8x256: 1.03
        4x512x64x128 4x512x8x128: 1.02
        Nx1x32x128 Nx2048x8x128: {16: 0.962, 60: 0.985}
        60x1x32x256 60x1024x8x256: 0.877
        128x4x128x128 128x512x8x128: 1.12
        2xNx32x128: {128: 1.01, 512: 1.43}
        2x128x8x64: 0.809
        2x128x12x64 2x256x12x64: 0.685
        4x1024x32x128: 0.933
        4x1024x16x256: 0.876
        16x1x32x128 16x1024x32x128: 1.04
        60x1x16x256 60x512x16x256: 0.705
        96x2x32x128 96x256x32x128: 1.41
        2xNx128x576 2xNx1x576 2xNx1x512 2xNx128x512: {128: 1.07, 256: 1.03, 512: 1.01}
        Nx1x128x576 Nx2048x1x576 Nx2048x1x512 Nx1x128x512: {1: 1.06, 32: 0.923}
        128x1x128x576 128x1024x1x576 128x1024x1x512 128x1x128x512: 0.815
        16x2x128x576 16x2048x1x576 16x2048x1x512 16x2x128x512: 1.03
  AttentionGrad:
    measured: {source: Ascend/msinsight, samples: 28}
    range: {bytes: [1.01e8, 1.01e8], ns: [2250000, 2250000], flops: 1.72e11}
    chip: *chip2
    cores: 40
    ns: 8304 + 0.000676*bytes + 1.894*peak_ns + 2.678e-6*flops + 0.0001577*vector_ops + 0.0005439*spilled + 0.0002159*ragged
  ConcatD:
    measured: {source: Ascend/msinsight, samples: 30, error: 9.7%}
    range: {bytes: [4190000, 6.71e7], ns: [8280, 68700]}
    chip: *chip2
    cores: 40
    ns: 3174 + 0.0005178*bytes + 0.6697*rows + 8.007e-5*vector_ops + 0.0003666*spilled + 0.0001461*ragged
  Cos:
    measured: {source: Ascend/msinsight, samples: 56}
    range: {bytes: [4190000, 4190000], ns: [14900, 14900]}
    chip: *chip2
    cores: 40
    ns: 3392 + 0.0008282*bytes + 1.871*rows + 0.0001088*vector_ops + 0.0004933*spilled + 0.0001973*ragged
  EmbeddingDenseGradV2:
    measured: {source: Ascend/msinsight, samples: 2}
    range: {bytes: [3.36e7, 3.36e7], ns: [130000, 130000]}
    chip: *chip2
    cores: 40
    ns: 2828 + 0.003059*bytes + 5.166*rows + 0.0001468*vector_ops + 0.0006586*spilled + 0.0002634*ragged
  Gather:
    measured: {source: Ascend/msinsight, samples: 2}
    range: {bytes: [1.68e7, 1.68e7], ns: [35600, 35600]}
    chip: *chip2
    cores: 40
    ns: 2958 + 0.00159*bytes + 1.135*rows + 0.0001186*vector_ops + 0.0005282*spilled + 0.0002113*ragged
  Greater:
    measured: {source: Ascend/msinsight, samples: 24}
    range: {bytes: [24, 24], ns: [1660, 1660]}
    chip: *chip2
    cores: 40
    ns: 1666 + 0.0003409*bytes + 0.25*rows + 6.127e-5*vector_ops + 0.0002841*spilled + 0.0001136*ragged
  LpNormV2:
    measured: {source: Ascend/msinsight, samples: 59, error: 11%, within: 1.26x}
    range: {bytes: [516, 8.81e8], ns: [3120, 1.3e6]}
    chip: *chip2
    cores: 40
    ns: 3452 + 0.001*bytes + 0.3838*rows + 1.878*root + 0.0001067*vector_ops + 0.000326*spilled + 0.0001745*ragged
    corrections:
      1 of fp32 ND to fp32 ND:
        N: {128: 0.898, 1024: 1.14, 2097152: 0.993, 3145728: 0.975, 4194304: 1.02, 6291456: 1.04, 77791232: 0.923, 155582464: 1.01, 220233216: 1.02}
  Muls:
    measured: {source: Ascend/msinsight, samples: 4}
    range: {bytes: [1.68e7, 1.68e7], ns: [10700, 10700]}
    chip: *chip2
    cores: 40
    ns: 2823 + 0.0003715*bytes + 0.2743*rows + 6.359e-5*vector_ops + 0.0002925*spilled + 0.000117*ragged
  NonZero:
    measured: {source: Ascend/msinsight, samples: 24}
    range: {bytes: [12, 12], ns: [3340, 3340]}
    chip: *chip2
    cores: 40
    ns: 3336 + 0.0003409*bytes + 0.25*rows + 6.127e-5*vector_ops + 0.0002841*spilled + 0.0001136*ragged
  NotEqual:
    measured: {source: Ascend/msinsight, samples: 2}
    range: {bytes: [9, 9], ns: [1800, 1800]}
    chip: *chip2
    cores: 40
    ns: 1805 + 0.0003409*bytes + 0.25*rows + 6.127e-5*vector_ops + 0.0002841*spilled + 0.0001136*ragged
  Pows:
    measured: {source: Ascend/msinsight, samples: 59}
    range: {bytes: [12, 12], ns: [2180, 2180]}
    chip: *chip2
    cores: 40
    ns: 2183 + 0.0003409*bytes + 0.25*rows + 6.127e-5*vector_ops + 0.0002841*spilled + 0.0001136*ragged
  Range:
    measured: {source: Ascend/msinsight, samples: 2}
    range: {bytes: [16400, 16400], ns: [11900, 11900]}
    chip: *chip2
    cores: 40
    ns: 11750 + 0.0003416*bytes + 0.2502*rows + 6.133e-5*vector_ops + 0.0002844*spilled + 0.0001137*ragged
  RmsNorm:
    measured: {source: hicann/cann-bench, samples: 10, error: 32%, within: 1.89x}
    range: {bytes: [7590000, 2.68e8], ns: [11100, 1150000]}
    chip: *chip1
    cores: 48
    ns: 4130 + 0.0002164*bytes + 1.108*rows + 3.447*root + 9.955e-5*vector_ops + 0.0001124*spilled + 0.000237*ragged
    corrections:
      2 of fp16 ND to fp16 ND:
        32x128xN N 32x128: {768: 0.939, 2048: 1.64}
        63x67x1023 1023 63x67: 0.866
        8x1021x4099 4099 8x1021: 1.02
        7x1009x1021 1021 7x1009: 0.765
        1000003x2 2 1000003: 1.02
        4x255x4096 4096 4x255: 1.08
      2 of fp32 ND to fp32 ND:
        8x512x8192 8192 8x512: 0.916
        31x129x2049 2049 31x129: 1.13
        3x7x11x4096 4096 3x7x11: 1.02
  RmsNormGrad:
    measured: {source: Ascend/msinsight, samples: 112, error: 27%}
    range: {bytes: [2.52e7, 5.06e7], ns: [91000, 142000]}
    chip: *chip2
    cores: 40
    ns: 3432 + 0.001641*bytes + 0.1036*rows + 1.706*root + 0.0002864*vector_ops + 0.0005728*spilled + 0.0002273*ragged
    corrections:
      4 of fp16 ND to fp16 ND:
        4096x1x1024 4096 1024: 1.29
        4096x1xNx128 4096x1xN 128: {8: 1.01, 16: 0.811}
  Rope:
    measured: {source: Ascend/msinsight, samples: 56, error: 12%}
    range: {bytes: [1.89e7, 3.57e7], ns: [31500, 52000]}
    chip: *chip2
    cores: 40
    ns: 4119 + 0.0005469*bytes + 0.3461*rows + 8.054e-5*vector_ops + 0.0003553*spilled + 0.0001421*ragged
    corrections:
      3 of fp16 ND to fp16 ND:
        4096x1xNx128 4096x1x1x128: {8: 1.06, 16: 0.955}
  RotaryPositionEmbeddingGrad:
    measured: {source: Ascend/msinsight, samples: 56, error: 27%}
    range: {bytes: [1.89e7, 3.57e7], ns: [41100, 59800]}
    chip: *chip2
    cores: 40
    ns: 4830 + 0.0005704*bytes + 0.4957*rows + 7.922e-5*vector_ops + 0.0003563*spilled + 0.0001425*ragged
    corrections:
      3 of fp16 ND to fp16 ND:
        4096x1xNx128 4096x1x1x128: {8: 1.15, 16: 0.912}
  Sin:
    measured: {source: Ascend/msinsight, samples: 56}
    range: {bytes: [4190000, 4190000], ns: [13900, 13900]}
    chip: *chip2
    cores: 40
    ns: 3152 + 0.000585*bytes + 1.959*rows + 9.038e-5*vector_ops + 0.0004133*spilled + 0.0001653*ragged
  Slice:
    measured: {source: Ascend/msinsight, samples: 136, error: 65%}
    range: {bytes: [64, 3.36e7], ns: [1920, 38200]}
    chip: *chip2
    cores: 40
    ns: 1914 + 0.0002309*bytes + 0.1474*rows + 7.991*root + 6.684e-5*vector_ops + 0.0003361*spilled + 0.0001344*ragged
    corrections:
      3 of fp16 ND to fp16 ND:
        16384x512 3 4096x8x256: 0.832
        8192x512 3 4096x8x128: 1.6
  Sort:
    measured: {source: Ascend/msinsight, samples: 2}
    range: {bytes: [49200, 49200], ns: [9560, 9560]}
    chip: *chip2
    cores: 40
    ns: 9419 + 0.0003439*bytes + 0.2512*rows + 6.2e-5*vector_ops + 0.0002855*spilled + 0.0001142*ragged
  Sub:
    measured: {source: Ascend/msinsight, samples: 57}
    range: {bytes: [24, 24], ns: [2720, 2720]}
    chip: *chip2
    cores: 40
    ns: 2720 + 0.0003409*bytes + 0.25*rows + 6.127e-5*vector_ops + 0.0002841*spilled + 0.0001136*ragged
  SwiGlu:
    measured: {source: hicann/cann-bench, samples: 7, error: 29%, within: 4.31x}
    range: {bytes: [1670000, 8.02e8], ns: [9620, 749000]}
    chip: *chip1
    cores: 48
    ns: 7081 + 0.0001755*bytes + 1.601*rows + 3.584*root + 2.824e-5*vector_ops + 0.0007127*spilled + 7.658e-5*ragged
    corrections:
      1 of fp16 ND to fp16 ND:
        1024x2048 1024x1024: 0.982
        4096x8192 4096x4096: 0.928
        1009x2016 1009x1008: 1.03
      1 of fp32 ND to fp32 ND:
        2039x65520 2039x32760: 1.02
        3x7x13x1018 3x7x13x509: 0.97
        512x4096 512x2048: 1.14
  SwiGluGrad:
    measured: {source: Ascend/msinsight, samples: 28}
    range: {bytes: [1.26e8, 1.26e8], ns: [229000, 229000]}
    chip: *chip2
    cores: 40
    ns: 2782 + 0.0009249*bytes + 0.4228*rows + 0.0001371*vector_ops + 0.000505*spilled + 0.0001864*ragged
  ZerosLike:
    measured: {source: Ascend/msinsight, samples: 58, error: 34%, within: 4.37x}
    range: {bytes: [388, 1.5e9], ns: [1460, 1890000]}
    chip: *chip2
    cores: 40
    ns: 1452 + 0.0003402*bytes + 0.04571*rows + 2.03*root + 8.213e-5*vector_ops + 0.0008237*spilled + 0.0001676*ragged
    corrections:
      1 of fp16 ND to fp16 ND:
        4096x1xNx128: {8: 1.15, 16: 0.826}
  PackedAttention:
    measured: {source: hudingyi688/aiconfigurator-npu, samples: 876, error: 10%, within: 1.26x}
    range: {bytes: [8390000, 4.29e9], ns: [103000, 8.47e7], flops: 1.1e13, rank: 4}
    chip: *chip1
    cores: 48
    ns: 65620 + 0.002439*bytes + 0.2678*peak_ns + 2.504e-6*flops + 0.0001155*vector_ops + 0.001223*spilled + 9.373e-5*ragged
  QuantLinear:
    measured: {source: hudingyi688/aiconfigurator-npu, samples: 873, error: 2%, within: 1.05x}
    range: {bytes: [66300, 8.72e8], ns: [12700, 1.13e7], flops: 3.3e12, rank: 2}
    chip: *chip1
    cores: 48
    ns:
      out_rows <= 20 and out_row <= 400 and out_bytes <= 3000: 12160 + 0.002301*bytes + 267.8*out_rows
      out_rows <= 20 and out_row <= 400: 11270 + 0.002304*bytes + 258.4*out_rows
      out_rows <= 20 and out_row <= 700: 13050 + 0.001214*bytes + 107.2*out_rows
      out_rows <= 90 and out_row <= 700: 14300 + 0.006549*first_elements + 50.38*out_rows + 1.167*depth + 0.04637*out_bytes
      out_rows <= 10 and bytes <= 1.7e7 and out_row <= 10000 and depth <= 1400: 16260 + 0.0004742*bytes
      out_rows <= 10 and bytes <= 1.7e7 and out_row <= 10000: 15810 + 0.000681*bytes
      out_rows <= 90 and bytes <= 1.7e7 and out_row <= 10000 and out_bytes <= 90000: 19650 + 1.667*depth
      out_rows <= 90 and bytes <= 1.7e7 and out_row <= 10000: 17900 + 81.21*out_rows + 0.008455*out_bytes + 1.409e-6*round_flops
      out_rows <= 90 and bytes <= 1.7e7: 19420 + 195*out_rows + 10.35*depth
      out_rows <= 90 and round_flops <= 8e9: 13320 + 157.1*out_rows + 0.0007168*bytes
      out_rows <= 90 and bytes <= 3.4e7: 21450 + 0.0006391*bytes + 0.006665*first_elements
      out_rows <= 90 and bytes <= 5.16e7: 7.691e-7*round_flops + 1.408*peak_ns + 5.181e-6*flops
      out_rows <= 90: 16910 + 155.5*out_rows + 1.072*peak_ns + 0.3563*depth
      first_elements <= 3.4e6 and out_bytes <= 2.6e6 and bytes <= 4210000: 25450 + 2.115*out_rows + 0.006089*first_elements + 0.007073*out_bytes
      first_elements <= 3.4e6 and out_bytes <= 2.6e6: 26060 + 3.993e-6*flops + 3.565*out_rows + 0.003224*first_elements + 0.002841*out_bytes + 5.455e-7*round_flops
      first_elements <= 3.4e6 and depth <= 700: 32820 + 5.231*out_rows + 0.00193*out_bytes + 1.772e-6*round_flops
      first_elements <= 3.4e6 and depth <= 1400: 33040 + 6.075*out_rows + 3.806e-6*round_flops
      first_elements <= 3.4e6: 29490 + 20.37*out_rows + 1.667e-6*round_flops + 0.6878*peak_ns
      depth <= 1400: 32810 + 4.442*out_rows + 0.001441*first_elements + 0.00127*out_bytes + 2.412e-6*round_flops
      flops <= 7e9: 32860 + 0.001973*first_elements + 6.362e-6*flops
      bytes <= 1.03e8: 29380 + 0.0002288*bytes + 0.001653*first_elements + 3.029e-6*round_flops + 4.947*out_rows
      depth <= 7000 and out_bytes <= 3.1e7: 0.0005597*bytes + 0.002394*first_elements + 2.801e-6*round_flops
      depth <= 7000: 32100 + 0.002753*first_elements + 0.0006927*out_bytes + 3.059e-6*flops
      else: 0.0002945*bytes + 0.0028*first_elements + 3.054e-6*round_flops
  AddRmsNormQuant:
    measured: {source: hicann/cann-bench, samples: 10, error: 3.5%, within: 1.13x}
    range: {bytes: [460000, 4.7e8], ns: [10200, 621000]}
    chip: *chip1
    cores: 48
    ns: 7435 + 0.0003628*bytes + 5.192*rows + 3.891*root + 0.0001333*vector_ops + 0.0001556*spilled + 0.0001748*ragged
    corrections:
      3 of fp16 ND to int8 ND:
        NxN N: {256: 0.997, 512: 0.979, 4096: 0.994, 8192: 0.968}
        16384x4096 4096 16384: 0.973
        1024xN N 1024: {128: 1.04, 16384: 1.54}
  DynamicQuant:
    measured: {source: hicann/cann-bench, samples: 10, error: 7.5%, within: 1.33x}
    range: {bytes: [2710000, 2.01e8], ns: [11600, 176000]}
    chip: *chip1
    cores: 48
    ns: 5293 + 0.0002137*bytes + 3.95*rows + 1.013*root + 4.837e-5*vector_ops + 0.0003337*spilled + 0.001155*ragged
    corrections:
      1 of fp16 ND to int8 ND:
        NxN N: {1023: 1.01, 1024: 0.981, 4096: 0.987, 8192: 1.01}
        2049x513 2049: 1.03
        2x7x256x251 2x7x256: 1.07
        256x4099 256: 1.02
        4097x511 4097: 0.899
  Gelu:
    measured: {source: hicann/cann-bench, samples: 10, error: 5.6%, within: 1.25x}
    range: {bytes: [4120000, 5.37e8], ns: [6460, 354000]}
    chip: *chip1
    cores: 48
    ns: 2342 + 7.702e-5*bytes + 0.01487*rows + 1.229*root + 0.0001306*vector_ops + 0.0002635*spilled + 1.208e-5*ragged
    corrections:
      1 of fp16 ND to fp16 ND:
        NxN: {1024: 1.02, 4096: 1.1}
        363x367x373: 0.952
        4097x511: 1.02
        4x255x2049: 1.04
      1 of fp32 ND to fp32 ND:
        8192x8192: 1.03
        11x13x17x67x67: 0.869
        512x2049: 0.91
  GroupedMatMul:
    measured: {source: "hicann/cann-bench, hudingyi688/aiconfigurator-npu", samples: 31, error: 6%, within: 1.17x}
    range: {bytes: [16600, 4.26e9], ns: [8640, 1.21e7], flops: 2.89e12}
    chip: *chip1
    cores: 48
    ns: 9325 + 0.0002533*bytes + 0.6256*peak_ns + 2.401e-6*flops + 0.0001163*spilled + 0.003074*ragged
    corrections:
      2 of fp16 ND to fp16 ND:
        512x1040 4x1040x1024 512x1024: 1.23
        1009x1024 8x1024x1024: 1.15
        Nx2048 64x2048x4224 Nx4224: {384: 1.02, 768: 0.998, 1536: 0.967, 3072: 0.902, 6144: 0.812, 12288: 1.09, 24576: 1.09}
        Nx4096 8x4096x43008 Nx43008: {128: 1.1, 256: 1.05, 512: 0.965, 1024: 1.12, 2048: 1.25, 4096: 1.2, 8192: 0.93}
        Nx3584 64x3584x7680 Nx7680: {512: 1.03, 1024: 1, 2048: 0.957, 4096: 0.875, 8192: 0.943, 16384: 0.983, 32768: 0.947}
      2 of fp32 ND to fp32 ND:
        512x511 4x128x511 512x128: 1.66
      3 of fp16 ND to fp16 ND:
        128x256 4x256x512 4x512 128x512: 0.899
        Nx1024 8x2048x1024 8x2048 Nx2048: {2048: 0.978, 4096: 0.917}
        1023x511 4x1023x511 4x1023 1023x1023: 0.95
        1024x127 4x127x256 4x256 1024x256: 1.06
        64x32 4x32x32 4x32: 0.926
  Maximum:
    measured: {source: hicann/cann-bench, samples: 10, error: 14%, within: 2.44x}
    range: {bytes: [6280000, 4.03e8], ns: [5700, 736000]}
    chip: *chip1
    cores: 48
    ns: 1546 + 0.0005167*bytes + 0.01867*rows + 0.5044*root + 0.0002033*vector_ops + 0.001592*spilled + 0.0001452*ragged
    corrections:
      2 of fp16 ND to fp16 ND:
        NxN: {1023: 0.855, 1024: 1, 4096: 1.06}
        1537x769: 1.02
        11x13x17x67x67: 0.703
        512x2049: 0.972
      2 of fp32 ND to fp32 ND:
        2049x513 1x513: 1.26
      2 of int32 ND to int32 ND:
        2x3x5x1024x256 1x1x1x1024: 0.92
      2 of int64 ND to int64 ND:
        4096x4096: 1.02
        4097x511 1x511: 3.65
  Mish:
    measured: {source: hicann/cann-bench, samples: 10, error: 7.1%, within: 1.19x}
    range: {bytes: [4120000, 5.37e8], ns: [13300, 640000]}
    chip: *chip1
    cores: 48
    ns: 2727 + 8.601e-5*bytes + 0.04015*rows + 1.202*root + 0.0004282*vector_ops + 0.0001439*spilled + 2.701e-5*ragged
    corrections:
      1 of fp16 ND to fp16 ND:
        NxN: {1024: 1.03, 4096: 1.09}
        363x367x373: 1.05
        4097x511: 1.02
        4x255x2049: 1.03
      1 of fp32 ND to fp32 ND:
        8192x8192: 0.919
        3x7x13x4001: 0.942
        11x13x17x67x67: 0.907
        512x2049: 0.957
  MlaProlog:
    measured: {source: hicann/cann-bench, samples: 7, error: 4.7%, within: 1.45x}
    range: {bytes: [1.95e8, 2.06e8], ns: [98300, 424000], flops: 6.27e10}
    chip: *chip1
    cores: 48
    ns: 6625 + 0.0001002*bytes + 0.4892*peak_ns + 3.881e-6*flops + 0.0001225*spilled + 5.685e-5*ragged
    corrections:
      9 of fp16 ND to fp16 ND:
        Nx1x7168 7168x1536 1536x24576 128x128x512 7168x576 1536: {1: 1.05, 32: 1.02, 128: 0.964}
        Nx16x7168 7168x1536 1536x24576 128x128x512 7168x576 1536: {1: 1.02, 4: 0.925}
        128x4x7168 7168x1536 1536x24576 128x128x512 7168x576 1536: 1.16
  MoeFinalizeRouting:
    measured: {source: hicann/cann-bench, samples: 9, error: 19%, within: 1.37x}
    range: {bytes: [471000, 3.72e8], ns: [11500, 909000]}
    chip: *chip1
    cores: 48
    ns: 11290 + 0.0004258*bytes + 1.906*rows + 2.612*root + 8.657e-5*vector_ops + 0.0003826*spilled + 0.01998*ragged
    corrections:
      5 of fp32 ND to fp32 ND:
        12288x256 12288 1536x256 1536x8: 0.983
      6 of fp32 ND to fp32 ND:
        1024x512 1024 8x512: 1.16
      7 of fp16 ND to fp16 ND:
        8192x2048 8192 4096x2048 8x2048 4096x2: 0.977
        1024x128 1024 256x128 8x128 256x4: 1.15
      7 of fp32 ND to fp32 ND:
        16x40x256 400 200x256 16x256 200x2: 0.805
        1024x128 1024 256x128 8x128 256x4: 0.974
  MoeGating:
    measured: {source: hicann/cann-bench, samples: 10, error: 7%, within: 1.73x}
    range: {bytes: [41000, 2.73e7], ns: [13700, 230000]}
    chip: *chip1
    cores: 48
    ns: 12390 + 0.0007139*bytes + 0.09604*rows + 1.382*root + 0.0005334*vector_ops + 0.0004557*spilled + 0.01018*ragged
    corrections:
      1 of fp16 ND to fp16 ND:
        1024x16 1024x2: 1.04
        131072x64 131072x8: 0.646
        4096x512 4096x64: 1.11
        Nx32 Nx4: {1009: 0.956, 1024: 0.969}
        8x1009x127 8x1009x16: 1.07
        2048x256 2048x8: 0.975
      1 of fp32 ND to fp32 ND:
        8192x256 8192x32: 1.03
        1024x4 1024x2: 1.62
      2 of fp32 ND to fp32 ND:
        4x1024x32 4x1024 4x1024x4: 0.902
  MoeReRouting:
    measured: {source: hicann/cann-bench, samples: 7, error: 24%, within: 2.97x}
    range: {bytes: [2080000, 1.07e9], ns: [5580, 799000]}
    chip: *chip1
    cores: 48
    ns: 3592 + 0.0004916*bytes + 0.07664*rows + 2.395*root + 6.471e-5*vector_ops + 0.000154*spilled + 5.63e-5*ragged
    corrections:
      3 of fp16 ND to fp16 ND:
        131072x2048 32x8 131072: 1.04
        1024x512 8 1024: 0.858
        Nx256 64x8 N: {65536: 1.03, 524288: 0.902}
        2017x256 16x16 2017: 2.74
  QuantMatMul:
    measured: {source: hicann/cann-bench, samples: 10, error: 19%, within: 1.74x}
    range: {bytes: [1.05e7, 7.76e7], ns: [40200, 287000], flops: 6.87e10}
    chip: *chip1
    cores: 48
    ns: 19950 + 0.0003356*bytes + 1.218*peak_ns + 7.576e-7*flops + 0.0002327*spilled + 0.007133*ragged
    corrections:
      "2+1 of int8 ND to fp16 ND":
        1x7168 7168x7168: 1.12
      3 of int8 ND to fp16 ND:
        1024xN NxN N: {2048: 0.99, 3584: 0.885}
        999x4096 4096x4096 4096: 0.972
        8x128x2048 8x2048x4096 4096 8x128x4096: 0.728
        4096x4096 4096: 0.905
      4 of int8 ND to fp16 ND:
        1024x4096 4096x11008 11008 1024 1024x11008: 1.06
        1024x4096 4096x4096 4096: 1.19
  Sigmoid:
    measured: {source: hicann/cann-bench, samples: 10, error: 6.7%, within: 1.28x}
    range: {bytes: [4120000, 5.37e8], ns: [5020, 360000]}
    chip: *chip1
    cores: 48
    ns: 2449 + 0.0002455*bytes + 0.01869*rows + 0.8398*root + 5.557e-5*vector_ops + 0.0003298*spilled + 1.051e-5*ragged
    corrections:
      1 of fp16 ND to fp16 ND:
        NxN: {1024: 1.05, 4096: 1.07}
        1009x1021: 0.992
        363x367x373: 0.787
        4097x511: 0.934
        4x255x2049: 1.05
      1 of fp32 ND to fp32 ND:
        8192x8192: 1.09
        11x13x17x67x67: 0.98
        512x2049: 0.96
  Softmax:
    measured: {source: hicann/cann-bench, samples: 10, error: 61%, within: 3.21x}
    range: {bytes: [4190000, 5.37e8], ns: [18600, 1060000]}
    chip: *chip1
    cores: 48
    ns: 11620 + 0.0001635*bytes + 0.1544*rows + 0.9809*root + 0.000188*vector_ops + 0.0001857*spilled + 0.001458*ragged
    corrections:
      1 of fp16 ND to fp16 ND:
        NxN: {1024: 1.19, 4096: 1.02}
        1023x2047: 0.578
        127x257x1023: 1.11
        3x7x11x13x1013: 0.677
        4x255x2049: 1.55
      1 of fp32 ND to fp32 ND:
        8192x8192: 0.956
        367x373x379: 1.1
        255x8193: 0.388
  SparseAttention:
    measured: {source: hicann/cann-bench, samples: 2}
    range: {bytes: [3.46e7, 3.46e7], ns: [104000, 104000], flops: 1.72e10}
    chip: *chip1
    cores: 48
    ns: 7784 + 0.0002644*bytes + 1.229*peak_ns + 1.379e-6*flops + 6.95e-5*vector_ops + 0.0002066*spilled + 8.264e-5*ragged
  SwiGluQuant:
    measured: {source: hicann/cann-bench, samples: 10, error: 13%, within: 1.37x}
    range: {bytes: [326000, 7.56e7], ns: [7820, 102000]}
    chip: *chip1
    cores: 48
    ns: 6580 + 0.0007606*bytes + 6.913*rows + 0.6321*root + 5.175e-5*vector_ops + 0.0002775*spilled + 0.000542*ragged
    corrections:
      1 of fp16 ND to int8 ND:
        512x2048 512x1024 512: 0.975
        127x1024 127x512 127: 0.969
        1023x4098 1023x2049 1023: 0.847
      3 of int32 ND to int8 ND:
        512x2048 1x2048 512 512x1024: 1.01
        127x1024 1x1024 127 127x512: 1.08
        1023x4098 1x4098 1023 1023x2049: 1.1
        10007x64 1x64 10007 10007x32: 1.03
      4 of int32 ND to int8 ND:
        2048x8192 1x8192 2048 1x4096 2048x4096: 1.04
        4001x2048 1x2048 4001 1x1024 4001x1024: 0.872
  WeightQuantMatMul:
    measured: {source: hicann/cann-bench, samples: 8, error: 11%, within: 1.5x}
    range: {bytes: [4210000, 8.42e7], ns: [18800, 128000], flops: 7.52e9}
    chip: *chip1
    cores: 48
    ns: 22350 + 0.0002127*bytes + 0.8602*peak_ns + 8.645e-6*flops + 0.0002343*spilled + 9.373e-5*ragged
    corrections:
      4 of fp16 ND to fp16 ND:
        8x8192 8192x10240 10240 8x10240: 0.974
      5 of fp16 ND to fp16 ND:
        1x2048 2048x2048 2048: 0.741
        2x5120 5120x1536 1536 2x1536: 1.33
        2x4096 4096x12288 12288 2x12288: 0.948
        8x3584 3584x4608 4608 8x4608: 1.06
        32x11008 11008x4096 4096 32x4096: 1.09
