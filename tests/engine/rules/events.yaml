--- # never recorded
events: {p: plain, f: flag, x: ex}
threads:
  main:
    - query_event: p                         # value=0
    - query_event: f                         # value=0
    - query_event: x                         # value=1
    - query_event: {event: p, query: deprecated} # value=0
    - query_event: {event: x, query: deprecated} # code=207000
    - query_event: {event: x, query: wait_status} # code=207000
    - sync_event: p                          # returns=0ns
    - sync_event: f                          # returns=0ns
    - timestamp: p                           # code=507000
    - wait: p                                # code=107000
    - wait: x                                # no_task +void_wait
    - reset: x                               # code=207000
--- # a wait binds to the last record before it, and a later record changes nothing
streams: [a, b]
events: {e: plain}
threads:
  main:
    - launch: {stream: a, duration: 5us}
    - record: {event: e, stream: a}
    - wait: {event: e, stream: b}            # runs=0ns..5us
    - query_event: {event: e, query: wait_status} # value=1
    - launch: {stream: a, duration: 5us}
    - record: {event: e, stream: a}
    - destroy_event: e                       # returns=0ns
    - record: {event: e, stream: a}          # code=107017
--- # which waits queue a task
streams: [a, b]
events: {p: plain, f: flag, x: ex}
threads:
  main:
    - record: {event: p, stream: a}
    - record: {event: f, stream: a}
    - wait: {event: p, stream: b}            # no_task
    - wait: {event: f, stream: b}            # runs=0ns..0ns
    - launch: {stream: a, duration: 5us}
    - record: {event: x, stream: a}
    - record: {event: p, stream: a}
    - wait: {event: x, stream: a}            # no_task
    - wait: {event: p, stream: a}            # runs=5us..5us
--- # a recording's wait is a task unless the host has seen its record end
streams: [a]
events: {e: ex}
threads:
  main:
    - record: {event: e, stream: a}
    - wait: {event: e, queued: true}         # runs=0ns..0ns
    - sync_stream: a
    - wait: {event: e, queued: true}         # no_task
--- # a flag event is reused with a reset, which queries do not see
streams: [a, b]
events: {e: flag}
threads:
  main:
    - wait: {event: e, stream: b}            # runs=0ns..5us
    - reset: {event: e, stream: b}
    - launch: {stream: a, duration: 5us}
    - record: {event: e, stream: a}
    - sync_stream: b
    - query_event: e                         # value=1
    - wait: {event: e, stream: b}            # runs=5us..8us
    - launch: {stream: a, duration: 3us}
    - record: {event: e, stream: a}
--- # a plain event may be reset and recorded again
streams: [a, b]
events: {e: plain}
threads:
  main:
    - record: {event: e, stream: a}
    - reset: {event: e, stream: b}
    - launch: {stream: a, duration: 5us}
    - record: {event: e, stream: a}
    - wait: {event: e, stream: b}            # runs=0ns..5us
--- # flags
threads:
  main:
    - create_event: {event: a, kind: flag, sync: false} # code=107000
    - create_event: {event: a, kind: ex, flags: [external], sync: false} # code=107000
    - create_event: {event: a, kind: flag, flags: [ipc], sync: false} # code=107000
    - create_event: {event: a, kind: external, flags: [timeline]} # code=107000
    - create_event: {event: t, kind: flag, flags: [timeline], sync: false}
    - record: t
    - timestamp: t                           # value=0
    - wait: t                                # code=207000
    - reset: t                               # code=207000
    - create_event: {event: d, kind: flag, flags: [device_only], sync: false}
    - record: d                              # code=107000
    - create_event: {event: x, kind: external}
    - record: x
    - sync_event: x                          # code=207000
    - query_event: x                         # code=207000
    - create_event: {event: i, kind: ex, flags: [ipc], sync: false}
    - record: i
    - timestamp: i                           # code=207000
--- # timing
device: {base: ideal, timestamp_hz: 50000000}
events: {start: plain, end: {kind: ex, flags: [timeline]}, untimed: ex}
threads:
  main:
    - record: start
    - launch: {duration: 1007ns}
    - record: end
    - record: untimed
    - timestamp: end                         # code=107006
    - poll_event: untimed                    # returns=1.007us
    - elapsed: {from: start, to: end}        # value=1000
    - elapsed: {from: end, to: start}        # value=-1000
    - elapsed: {from: start, to: untimed}    # code=107006
--- # the limit counts ids in use: an Ex event holds one only until its tasks end
device: {base: ideal, event_ids: 1}
events: {x: ex, y: ex, p: plain}
threads:
  main:
    - launch: {duration: 5us}
    - record: x
    - record: y                              # code=207007
    - create_event: {event: t, kind: flag, flags: [timeline], sync: false}
    - sync_device: {}
    - record: p
    - sync_device: {}
    - record: p
    - create_event: {event: f, kind: flag}   # code=207007
    - destroy_event: p
    - create_event: {event: f, kind: flag}
