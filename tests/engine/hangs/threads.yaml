--- # an event sync before the record that it needs
streams: [a, b]
events: {go: flag, done: ex}
threads:
  main:
    - wait: {event: go, stream: a}
    - record: {event: done, stream: a}
    - sync_event: done
    - record: {event: go, stream: b}
#> deadlock
#> test.yaml:6: error: stream 'a' and thread 'main' wait for each other [deadlock]
#>   test.yaml:6: stream 'a' waits for event 'go', which thread 'main' records only later (line 9)
#>   test.yaml:8: thread 'main' waits in sync_event for the record of event 'done' (line 7) on stream 'a'
#>   help: issue that record (line 9) before thread 'main' blocks
--- # a full queue
device: {base: ideal, queue_depth: 3}
streams: [b]
events: {go: flag}
threads:
  main:
    - wait: go
    - repeat: {times: 2, calls: [{launch: {duration: 1us}}]}
    - record: {event: go, stream: b}
#> deadlock
#> test.yaml:8: error: thread 'main' and stream 'default' wait for each other [deadlock]
#>   test.yaml:8: thread 'main' waits in launch for a slot in the queue of stream 'default', which is full at 2
#>   test.yaml:7: stream 'default' waits for event 'go', which thread 'main' records only later (line 9)
#>   help: a full queue blocks the host: issue the record before queuing this much behind its wait, or issue it from another thread
--- # a pageable copy
streams: [b]
events: {go: flag}
buffers: {x: device, h: pageable}
threads:
  main:
    - wait: go
    - copy_async: {from: h, to: x, bytes: 8}
    - record: {event: go, stream: b}
#> deadlock
#> test.yaml:8: error: thread 'main' and stream 'default' wait for each other [deadlock]
#>   test.yaml:8: thread 'main' waits in copy_async for stream 'default' to drain, since the host memory is pageable
#>   test.yaml:7: stream 'default' waits for event 'go', which thread 'main' records only later (line 9)
#>   help: allocate the host buffer pinned (aclrtMallocHost); only then is the copy queued
--- # destroying a stream
streams: [a]
events: {go: flag}
threads:
  main:
    - wait: {event: go, stream: a}
    - destroy_stream: a
    - record: go
#> deadlock
#> test.yaml:7: error: thread 'main' and stream 'a' wait for each other [deadlock]
#>   test.yaml:7: thread 'main' waits in destroy_stream for stream 'a' to drain
#>   test.yaml:6: stream 'a' waits for event 'go', which thread 'main' records only later (line 8)
#>   help: this call waits for pending work, with no timeout: release the stream first
--- # a device sync holds the list of streams
events: {go: flag}
threads:
  main:
    - wait: go
    - sync_device: {}
  other:
    - create_stream: s
    - record: {event: go, stream: s}
#> deadlock
#> test.yaml:8: error: thread 'other', thread 'main' and stream 'default' wait for one another in a cycle [deadlock]
#>   test.yaml:8: thread 'other' waits in create_stream for the stream list of the default context of device 0, which the device sync of thread 'main' holds
#>   test.yaml:6: thread 'main' waits in sync_device for stream 'default'
#>   test.yaml:5: stream 'default' waits for event 'go', which thread 'other' records only later (line 9)
#>   help: create and destroy streams while no device sync can be going on, or sync single streams instead
--- # joining a thread that waits for callbacks for ever
threads:
  main:
    - subscribe: {thread: server}
    - join: server
  server:
    - process_report: {timeout: -1}
#> deadlock
#> test.yaml:7: error: thread 'server' waits in process_report for a callback, but nothing ever launches it [missing_record]
#>   test.yaml:5: as a result, thread 'main' waits in join for thread 'server'
#>   help: give the call a timeout, and leave the loop when a flag says so
--- # polling an event that is never recorded
events: {e: plain}
threads:
  main:
    - poll_event: e
#> deadlock
#> test.yaml:5: error: thread 'main' waits in poll_event for event 'e', but nothing ever records it [missing_record]
#>   help: an event that was never recorded stays NOT_READY: record it before polling
--- # locks in two orders
threads:
  one: [{lock: a}, {work: 1us}, {lock: b}]
  two: [{lock: b}, {work: 1us}, {lock: a}]
#> deadlock
#> test.yaml:3: error: thread 'one' and thread 'two' wait for each other [deadlock]
#>   test.yaml:3: thread 'one' waits in lock for lock 'b', which thread 'two' holds (line 4)
#>   test.yaml:4: thread 'two' waits in lock for lock 'a', which thread 'one' holds (line 3)
#>   help: do not hold a lock across a call that blocks, and take locks in one order everywhere
--- # a thread ends with a lock held
threads:
  one: [{lock: a}]
  two: [{lock: a}]
#> deadlock
#> test.yaml:4: error: thread 'two' waits in lock for lock 'a', which thread 'one' holds (line 3), and never unlocks [missing_record]
#>   help: unlock it before that thread or callback ends
--- # a log that stops with every thread blocked
events: {e: flag}
threads:
  main:
    open: true
    calls:
      - wait: e
      - sync_device: {}
#> deadlock
#> test.yaml:7: error: stream 'default' waits for event 'e', but nothing records it before the input ends [missing_record]
#>   test.yaml:8: as a result, thread 'main' waits in sync_device for stream 'default'
#>   help: find the code that should record it, and why it was not reached
--- # a log that stops while a thread runs
events: {e: flag}
threads:
  main:
    open: true
    calls:
      - wait: e
#> completed
#> test.yaml:7: warning: the input ends while thread 'main' is still running; the 1 wait left open may have passed later [truncated]
#>   help: to see a hang, capture until every thread has blocked
