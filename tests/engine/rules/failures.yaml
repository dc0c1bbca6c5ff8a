--- # by default the stream goes on, and one sync reports the latest fault
events: {e: plain}
threads:
  main:
    - launch: {duration: 1us, fail: 507015}  # +task_failure
    - launch: {duration: 1us, fail: 507018}  # +task_failure runs=1us..2us
    - record: e
    - sync_event: e
    - query_stream: default                  # value=0
    - sync_stream: default                   # code=507018
    - sync_device: {}
--- # stop-on-failure takes the whole context, and every sync reports the first fault
streams: [s, t]
events: {e: plain}
buffers: {x: device, h: pinned}
threads:
  main:
    - failure_mode: {stream: s, mode: stop}
    - failure_mode: {stream: t, mode: stop}
    - failure_mode: {stream: t, mode: continue} # code=207000
    - launch: {stream: s, duration: 1us, fail: 507035} # +task_failure
    - record: {event: e, stream: s}          # dropped
    - launch: {stream: t, duration: 3us}     # runs=0ns..3us
    - launch: {stream: t, duration: 3us}     # dropped
    - sync_event: e                          # code=507035 returns=1us
    - sync_stream: t                         # code=507035 returns=1us
    - sync_device: {}                        # code=507035
    - query_event: e                         # code=507035
    - query_stream: s                        # code=507035
    - launch: {stream: t, duration: 1us}     # code=507035 no_task
    - copy: {from: x, to: h, bytes: 1000}
    - create_stream: u
    - destroy_stream: s
--- # a fault ends a wait for a slot
device: {base: ideal, queue_depth: 2}
threads:
  main:
    - failure_mode: stop
    - launch: {duration: 1us, fail: 507015}  # +task_failure
    - launch: {duration: 1us}                # code=507015 returns=1us
--- # host timeouts have their own codes, and the work carries on
events: {e: plain}
threads:
  main:
    - launch: {duration: 5ms}                # runs=0ns..5ms
    - record: e
    - sync_stream: {timeout: 0}              # code=107000
    - sync_stream: {timeout: 1ms}            # code=507046 +timeout returns=1ms
    - sync_device: {timeout: 1ms}            # code=507046 +timeout returns=2ms
    - sync_event: {event: e, timeout: 1ms}   # code=507047 +timeout returns=3ms
    - sync_event: {event: e, timeout: 2ms}   # returns=5ms
    - sync_stream: {timeout: -1}
--- # a wait that times out fails as a task, and the stream goes on
events: {e: flag}
notifies: [n]
threads:
  main:
    - wait: {event: e, timeout: 1s}          # +timeout runs=0ns..1s
    - notify_wait: {notify: n, timeout: 1s}  # +timeout runs=1s..2s
    - set_wait_timeout: 3s
    - wait: e                                # +timeout runs=2s..5s
    - launch: {duration: 1s}                 # runs=5s..6s
    - sync_stream: default                   # code=107020
--- # some products ignore a wait's own timeout
device: {base: ideal, has_wait_timeout: 0, has_op_wait_timeout: 0}
streams: [s]
events: {e: flag}
threads:
  main:
    - set_wait_timeout: 1s                   # code=207000
    - wait: {event: e, timeout: 1s}          # runs=0ns..2s
    - work: 2s
    - record: {event: e, stream: s}
    - notify_wait: {notify: n, timeout: 1s}  # +timeout runs=2s..3s
notifies: [n]
--- # the op timeout ends a kernel
threads:
  main:
    - launch: {endless: true}                # +timeout runs=0ns..1091s
    - sync_stream: default                   # code=507014
    - set_op_timeout: 1s
    - launch: {duration: 2s}                 # +timeout runs=1091s..1092s
