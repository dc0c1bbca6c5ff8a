--- # a flag event that is never recorded, with two waiters
streams: [a, b]
events: {e: flag}
threads:
  main:
    - wait: {event: e, stream: a}
    - wait: {event: e, stream: b}
    - sync_device: {}
#> deadlock
#> test.yaml:6: error: stream 'a' waits for event 'e', but nothing ever records it [missing_record]
#>   test.yaml:7: as a result, stream 'b' waits for event 'e'
#>   test.yaml:8: as a result, thread 'main' waits in sync_device for stream 'a'
#>   help: add the record, or remove the wait; a timeout on the wait turns the hang into an error
--- # the record is behind the wait
events: {e: flag}
threads:
  main:
    - wait: e
    - record: e
#> deadlock
#> test.yaml:5: error: stream 'default' waits for itself [deadlock]
#>   test.yaml:5: stream 'default' waits for event 'e', whose record (line 6) is behind this wait in the same stream
#>   help: a stream runs in order: record before the wait, or on another stream
--- # a cycle of streams
streams: [a, b]
events: {e: flag}
notifies: [n]
threads:
  main:
    - wait: {event: e, stream: a}
    - notify_record: {notify: n, stream: a}
    - notify_wait: {notify: n, stream: b}
    - record: {event: e, stream: b}
#> deadlock
#> test.yaml:7: error: stream 'a' and stream 'b' wait for each other [deadlock]
#>   test.yaml:7: stream 'a' waits for event 'e', whose record (line 10) is queued on stream 'b'
#>   test.yaml:9: stream 'b' waits for notify 'n', whose record (line 8) is queued on stream 'a'
#>   help: each record on the cycle is queued behind a wait: move one of them in front of its wait
--- # a reset runs before a second waiter
streams: [a, b, c]
events: {e: flag}
threads:
  main:
    - record: {event: e, stream: a}
    - launch: {stream: c, duration: 1us}
    - wait: {event: e, stream: c}
    - wait: {event: e, stream: b}
    - reset: {event: e, stream: b}
#> deadlock
#> test.yaml:8: error: stream 'c' waits for event 'e', but a reset has erased its record [lost_record]
#>   test.yaml:6: the record of event 'e' on stream 'a' ran at 0 ns
#>   test.yaml:9: the wait for event 'e' on stream 'b' passed at 0 ns
#>   test.yaml:10: the reset of event 'e' on stream 'b' erased it at 0 ns
#>   help: reset only after every waiter has passed, and record again before the next wait; or use an 'ex' event, which needs no reset
--- # a late reset erases the next record, and the one after that is behind a sync
streams: [a, b]
events: {e: flag}
threads:
  main:
    - repeat:
        times: 2
        calls:
          - record: {event: e, stream: a}
          - wait: {event: e, stream: b}
          - launch: {stream: b, duration: 1us}
          - reset: {event: e, stream: b}
    - sync_stream: b
    - record: {event: e, stream: a}
#> deadlock
#> test.yaml:10: error: stream 'b' waits for event 'e', but a reset has erased its record [lost_record]
#>   test.yaml:9: the record of event 'e' on stream 'a' ran at 0 ns
#>   test.yaml:9: the record of event 'e' on stream 'a' found the flag still set, so the two count as one; it ran at 0 ns
#>   test.yaml:12: the reset of event 'e' on stream 'b' erased it at 1 us
#>   help: order each record after the previous reset, with a sync or a second event, or use one event for each step
#> test.yaml:10: error: stream 'b' and thread 'main' wait for each other [deadlock]
#>   test.yaml:10: stream 'b' waits for event 'e', which thread 'main' records only later (line 14)
#>   test.yaml:13: thread 'main' waits in sync_stream for stream 'b'
#>   help: this follows from the lost record above; mend that first
--- # a plain event is reset and not recorded again
events: {e: plain}
threads:
  main:
    - record: e
    - reset: e
    - wait: e
    - record: e
#> deadlock
#> test.yaml:7: error: stream 'default' waits for event 'e', but a reset has erased its record [lost_record]
#>   test.yaml:5: the record of event 'e' on stream 'default' is the one that this wait is bound to; it ran at 0 ns
#>   test.yaml:6: the reset of event 'e' on stream 'default' erased it at 0 ns
#>   help: a plain event needs no reset: leave it out, or record again before the wait
--- # a notify has more waits than effective records
streams: [a, b]
notifies: [n]
threads:
  main:
    - notify_record: {notify: n, stream: a}
    - notify_record: {notify: n, stream: a}
    - notify_wait: {notify: n, stream: b}
    - notify_wait: {notify: n, stream: b}
#> deadlock
#> test.yaml:9: error: stream 'b' waits for notify 'n', but an earlier wait has consumed its record [lost_record]
#>   test.yaml:6: the record of notify 'n' on stream 'a' ran at 0 ns
#>   test.yaml:7: the record of notify 'n' on stream 'a' found the flag still set, so the two count as one; it ran at 0 ns
#>   test.yaml:8: the wait for notify 'n' on stream 'b' consumed it at 0 ns
#>   help: a notify holds one record at a time: let each wait pass before the next record, or use a notify for each
--- # a count that never gets there
device: {base: ideal, has_count_notify: 1}
streams: [a]
notifies: {n: count}
threads:
  main:
    - count_record: {notify: n, stream: a, value: 1, update: add}
    - count_wait: {notify: n, value: 2}
#> deadlock
#> test.yaml:8: error: stream 'default' waits for notify 'n' to be at least 2 (it is 1), but nothing ever satisfies it [missing_record]
#>   help: add the record, or remove the wait; a timeout on the wait turns the hang into an error
--- # a value that holds too briefly
streams: [a]
buffers: {x: device}
threads:
  main:
    - value_write: {buffer: x, stream: a, value: 1}
    - value_write: {buffer: x, stream: a, value: 2}
    - value_wait: {buffer: x, value: 1, condition: equal}
#> deadlock
#> test.yaml:8: error: stream 'default' waits for buffer 'x' to equal 1 (it is 2), which held only before the wait came [lost_record]
#>   test.yaml:6: the write to buffer 'x' on stream 'a' met the condition at 0 ns
#>   test.yaml:7: the write to buffer 'x' on stream 'a' changed it again at 0 ns
#>   help: wait for 'at least' on a value that only grows, or change it again only after the wait has passed
--- # an abort drops the record
streams: [a, b]
events: {e: ex}
threads:
  main:
    - launch: {stream: a, duration: 1s}
    - record: {event: e, stream: a}
    - wait: {event: e, stream: b}
    - abort_stream: a
    - sync_event: e
#> deadlock
#> test.yaml:8: error: stream 'b' waits for event 'e', but its record was dropped [missing_record]
#>   test.yaml:7: the record was queued on stream 'a'
#>   test.yaml:9: this call ended that stream's work
#>   help: a dropped record never fires: abort the waiting streams too, or give the wait a timeout
#> test.yaml:10: error: thread 'main' waits in sync_event for the record of event 'e', which was dropped (line 9) [missing_record]
#>   help: record the event again after the abort
--- # a stop freezes the record
streams: [a, b]
events: {e: ex}
threads:
  main:
    - launch: {stream: a, duration: 1s}
    - record: {event: e, stream: a}
    - wait: {event: e, stream: b}
    - stop_stream: a
#> deadlock
#> test.yaml:9: error: stream 'a' is stopped, and keeps its queue for ever [missing_record]
#>   test.yaml:8: as a result, stream 'b' waits for event 'e', bound to the record (line 7) queued on stream 'a'
#>   help: abort the stream, or destroy it by force, before anything waits for its tasks
--- # stop-on-failure strands another context
events: {e: ex}
threads:
  main:
    - failure_mode: stop
    - launch: {name: bad, duration: 1us, fail: 507015}
    - record: e
    - create_context: c
    - wait: e
#> deadlock
#> test.yaml:9: error: stream 'c.default' waits for event 'e', but its record was dropped [missing_record]
#>   test.yaml:7: the record was queued on stream 'default'
#>   test.yaml:6: this task failed, which ended that stream's work
#>   help: a dropped record never fires: abort the waiting streams too, or give the wait a timeout
#> test.yaml:6: error: kernel 'bad' on stream 'default' fails with 507015 (ACL_ERROR_RT_AICORE_EXCEPTION): an AI Core fault [task_failure]
#>   the default context of device 0 stops on failure, so its queued tasks never run
#>   no later call reports it; only a stream or device sync would
--- # the record is in a graph that is never executed
streams: [s]
events: {e: external}
threads:
  main:
    - capture_begin: s
    - record: {event: e, stream: s}
    - capture_end: {stream: s, graph: g}
    - wait: e
#> deadlock
#> test.yaml:9: error: stream 'default' waits for event 'e', but nothing ever records it [missing_record]
#>   test.yaml:7: this record is stored in a graph, and runs only when that is executed
#>   help: execute that graph, once for each wait
--- # the other process never records the notify
notifies: [n]
ranks:
  - threads:
      main:
        - notify_wait: n
  - threads:
      main:
        - work: 1us
#> deadlock
#> test.yaml:6: error: stream 'default' of rank 0 waits for notify 'n', but nothing ever records it [missing_record]
#>   help: add the record, or remove the wait; a timeout on the wait turns the hang into an error
--- # the subscribed thread has ended
threads:
  main:
    - subscribe: {thread: server}
    - callback: {name: done}
  server:
    - work: 1us
#> deadlock
#> test.yaml:5: error: stream 'default' waits for thread 'server' to start callback 'done', but that thread has ended [missing_record]
#>   help: keep the subscribed thread in process_report until the stream is drained and unsubscribed
--- # the subscribed thread syncs the stream
threads:
  main:
    - subscribe: default
    - callback: {name: done}
    - sync_stream: default
    - process_report: {}
#> deadlock
#> test.yaml:5: error: stream 'default' and thread 'main' wait for each other [deadlock]
#>   test.yaml:5: stream 'default' waits for thread 'main' to start callback 'done'
#>   test.yaml:6: thread 'main' waits in sync_stream for stream 'default'
#>   help: callbacks run only inside the subscribed thread's process_report: give that job to a thread that does nothing else
--- # a callback syncs its own stream
streams: [s]
threads:
  main:
    - host_func:
        stream: s
        calls:
          - sync_stream: s
#> deadlock
#> test.yaml:5: error: stream 's' and thread 'host_func' wait for each other [deadlock]
#>   test.yaml:5: stream 's' waits for thread 'host_func' to return from callback 'host_func'
#>   test.yaml:8: thread 'host_func' waits in sync_stream for stream 's'
#>   help: a callback holds its stream: it must not sync, submit work or wait for a thread that does
--- # a host function waits for something behind another
streams: [a, b]
threads:
  main:
    - host_func: {stream: a, name: consumer, calls: [{await: data}]}
    - host_func: {stream: b, name: producer, calls: [{signal: data}]}
#> deadlock
#> test.yaml:5: error: thread 'host_func' waits for itself [deadlock]
#>   test.yaml:5: thread 'host_func' waits in await for semaphore 'data', which thread 'host_func' signals only later (line 6)
#>   test.yaml:5: as a result, stream 'a' waits for thread 'host_func' to return from callback 'consumer'
#>   test.yaml:6: as a result, stream 'b' waits for thread 'host_func' to start callback 'producer'
#>   help: one thread runs all of a context's host functions in turn, so none may wait for another; subscribe a thread of its own to each stream
--- # a kernel never ends, and the op timeout is off
threads:
  main:
    - set_op_timeout: 0
    - launch: {name: spin, endless: true}
#> deadlock
#> test.yaml:5: error: stream 'default' runs kernel 'spin', which never ends [missing_record]
#>   help: set an op timeout, so that it fails with an error instead
