# A server that batches whatever has arrived. The batch must be one of the compiled gears, so five
# requests are padded to eight. Gear 4 was never measured: its time is interpolated.
# The durations are made up; put in your own.
aclsim: 1
device: atlas-310p
buffers: {frames: pinned, image: device}
models:
  classifier:
    inputs: {image: {shape: [-1, 3, 224, 224], dtype: fp16}}
    outputs: {scores: {shape: [-1, 1000], dtype: fp32}}
    gears: {batch: [1, 4, 8], durations: [900us, null, 3ms]}
threads:
  main:
    - copy: {from: frames, to: image, bytes: 294KiB}
    - set_batch: {model: classifier, batch: 1}
    - execute: {model: classifier, name: one request, reads: [image]}
    - copy: {from: frames, to: image, bytes: 1176KiB}
    - set_batch: {model: classifier, batch: 4}
    - execute: {model: classifier, name: four requests, reads: [image]}
    - copy: {from: frames, to: image, bytes: 1470KiB}
    - set_batch: {model: classifier, batch: 8}
    - execute: {model: classifier, name: five requests, reads: [image]}
