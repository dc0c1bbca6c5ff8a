inputs: {x: {shape: [-1, 3, 8, 8], dtype: fp16, aipp: {mode: dynamic, max_src_image_size: 768}}}
outputs: {y: [-1, 4]}
gears: {batch: [1, 4], durations: [1ms, null]}
