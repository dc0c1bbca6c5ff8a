--- # one record releases one wait, the first that came
streams: [a, b, c]
notifies: [n]
threads:
  main:
    - notify_wait: {notify: n, stream: b}    # runs=0ns..1us
    - notify_wait: {notify: n, stream: a}    # runs=0ns..2us
    - launch: {stream: c, duration: 1us}
    - notify_record: {notify: n, stream: c}
    - launch: {stream: c, duration: 1us}
    - notify_record: {notify: n, stream: c}
--- # any device records a notify, and only its own waits for it
device: {base: ideal, notifies: 1}
threads:
  main:
    - create_notify: n
    - create_notify: m                       # code=207009
    - create_notify: {notify: m, kind: count} # code=207000
    - notify_wait: n                         # runs=0ns..1us
    - set_device: 1
    - notify_wait: n                         # code=107000
    - launch: {duration: 1us}
    - notify_record: n
    - destroy_notify: n
    - notify_record: n                       # code=107017
--- # count notifies
device: {base: ideal, has_count_notify: 1}
streams: [a, b, c, d, e, w]
notifies: {n: count}
threads:
  main:
    - count_wait: {notify: n, stream: a, value: 2, condition: at_least} # runs=0ns..2us
    - count_wait: {notify: n, stream: b, value: 2, condition: greater}  # runs=0ns..3us
    - count_wait: {notify: n, stream: c, value: 6, condition: all_bits} # runs=0ns..3us
    - count_wait: {notify: n, stream: d, value: 4, condition: equal, clear: true} # runs=0ns..4us
    - launch: {stream: e, duration: 1.5us}
    - count_wait: {notify: n, stream: e, value: 1, condition: less}     # runs=1.5us..4us
    - launch: {stream: w, duration: 1us}
    - count_record: {notify: n, stream: w, value: 1, update: set}
    - launch: {stream: w, duration: 1us}
    - count_record: {notify: n, stream: w, value: 1, update: add}
    - launch: {stream: w, duration: 1us}
    - count_record: {notify: n, stream: w, value: 4, update: or}
    - launch: {stream: w, duration: 1us}
    - count_record: {notify: n, stream: w, value: 5, update: and}
    - notify_record: n                       # code=107017
--- # values in memory
streams: [a, b, c, w]
buffers: {x: device}
threads:
  main:
    - value_wait: {buffer: x, stream: a, value: 3, condition: at_least} # runs=0ns..1us
    - value_wait: {buffer: x, stream: b, value: 2, condition: any_bit}  # runs=0ns..2us
    - value_wait: {buffer: x, offset: 8, stream: c, value: 7, condition: equal} # runs=0ns..3us
    - value_wait: {buffer: x, offset: 4, stream: c, value: 7} # code=107000
    - launch: {stream: w, duration: 1us}
    - value_write: {buffer: x, stream: w, value: 5}
    - launch: {stream: w, duration: 1us}
    - value_write: {buffer: x, stream: w, value: 7}
    - work: 3us
    - value_store: {buffer: x, offset: 8, value: 7}
--- # words that lie far apart in one buffer are different values
buffers: {x: device}
threads:
  main:
    - value_store: {buffer: x, offset: 32GiB, value: 1}
    - value_wait: {buffer: x, value: 1} # runs=0ns..1us
    - work: 1us
    - value_store: {buffer: x, value: 1}
--- # a product without value waits
device: atlas-910
buffers: {x: device}
threads:
  main:
    - value_write: {buffer: x, value: 1}     # code=207000
