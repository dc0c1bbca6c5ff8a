# A tracker with two image inputs. Each needs AIPP parameters of its own, format included.
# The duration is made up; put in your own.
aclsim: 1
device: atlas-310p
models:
  tracker:
    inputs:
      template: {shape: [1, 3, 128, 128], dtype: fp16, aipp: dynamic}
      search: {shape: [1, 3, 256, 256], dtype: fp16, aipp: dynamic}
    duration: 1.6ms
threads:
  main:
    - set_aipp:
        model: tracker
        input: template
        format: RGB888_U8
        src: {w: 120, h: 120}
        pad: {top: 4, bottom: 4, left: 4, right: 4}
    - set_aipp:
        model: tracker
        input: search
        format: YUV420SP_U8
        src: {w: 320, h: 320}
        crop: {x: 32, y: 32, w: 256, h: 256}
        csc: true
    - execute: tracker
