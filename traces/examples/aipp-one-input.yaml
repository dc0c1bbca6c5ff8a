# Dynamic AIPP turns decoded video into the model's input: crop, colour conversion, normalising.
# With batch gears the AIPP object is made for the largest, whichever is in use.
# The durations are made up; put in your own.
aclsim: 1
device: atlas-310p
models:
  classifier:
    inputs:
      image:
        shape: [-1, 3, 224, 224]
        dtype: fp16
        aipp: {mode: dynamic, max_src_image_size: 786432}
    gears: {batch: [1, 4, 8], durations: [900us, 1.8ms, 3ms]}
threads:
  main:
    - set_aipp:
        model: classifier
        input: image
        batch: 8
        format: YUV420SP_U8
        src: {w: 256, h: 256}
        crop: {x: 16, y: 16, w: 224, h: 224}
        csc: {matrix: [256, 0, 359, 256, -88, -183, 256, 454, 0], input_bias: [0, 128, 128]}
        mean: [124, 116, 104]
        var_reci: [0.0171, 0.0175, 0.0174]
    - set_batch: {model: classifier, batch: 4}
    - execute: classifier
