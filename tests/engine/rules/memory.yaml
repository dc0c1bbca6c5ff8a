--- # malloc rounds up to 32 bytes and adds 32; free does not wait
device: {base: ideal, memory: 128}
threads:
  main:
    - malloc: {buffer: a, bytes: 0}          # code=100000
    - malloc: {buffer: a, bytes: 33}
    - malloc: {buffer: b, bytes: 1}          # code=207001
    - malloc: {buffer: h, bytes: 1GiB, kind: pinned}
    - launch: {duration: 5us, reads: [a]}
    - free: a                                # returns=0ns
    - free: a                                # code=107000
    - free: {}                               # code=100000
    - malloc: {buffer: b, bytes: 1}
    - free: {buffer: b, sync: true}          # returns=5us
--- # a blocking copy is ordered with no stream; a pageable async one drains its own
buffers: {x: device, pinned: pinned, paged: pageable}
threads:
  main:
    - launch: {duration: 5us}
    - copy: {from: x, to: paged, bytes: 1000} # no_task returns=1us
    - memset: {to: x, bytes: 1000}           # returns=2us
    - copy_async: {from: pinned, to: x, bytes: 1000} # returns=2us runs=5us..6us
    - memset_async: {to: x, bytes: 1000}     # runs=6us..7us
    - copy_async: {from: x, to: paged, bytes: 1000} # no_task returns=8us
    - copy_async: {from: pinned, to: paged, bytes: 1000} # code=207000
    - copy_async: {from: pinned, to: paged, bytes: 0} # no_task
    - copy_async: {from: x, to: x, bytes: 1000} # no_task
    - launch: {duration: 1us, fail: 507015}  # +task_failure
    - copy_async: {from: paged, to: x, bytes: 1000} # code=507015
--- # copies between devices need peer access in that direction
buffers: {x: device}
threads:
  main:
    - enable_peer_access: 1
    - set_device: 1
    - malloc: {buffer: y, bytes: 1000}
    - copy: {from: x, to: y, bytes: 1000}
    - copy: {from: y, to: x, bytes: 1000}    # code=107000
