--- # a wait times out on a slow producer
streams: [a, b]
events: {e: ex}
threads:
  main:
    - launch: {stream: a, name: slow, duration: 2.5s}
    - record: {event: e, stream: a}
    - wait: {event: e, stream: b, timeout: 1s}
    - sync_stream: b
#> completed
#> test.yaml:8: error: the wait for event 'e' on stream 'b' times out after 1 s, with 107020 (ACL_ERROR_RT_TASK_TIMEOUT) [timeout]
#>   test.yaml:8: stream 'b' waits for event 'e', bound to the record (line 7) queued on stream 'a'
#>   test.yaml:6: stream 'a' is late: it is still at kernel 'slow'
#>   the stream goes on without what it waited for
#>   test.yaml:9: sync_stream in thread 'main' is the first call to report it, as 107020 (ACL_ERROR_RT_TASK_TIMEOUT)
#>   help: what it waited for came after 2.5 s; a timeout of 3 s would do
--- # a sync times out on a late rank
groups: {dp: [0, 1]}
ranks:
  - threads:
      main:
        - work: 100s
        - collective: {group: dp, op: all_reduce, duration: 1ms}
  - threads:
      main:
        - collective: {group: dp, op: all_reduce, duration: 1ms}
        - sync_device: {timeout: 60s}
#> completed
#> test.yaml:11: error: sync_device in thread 'main' of rank 1 times out after 60 s, with 507046 (ACL_ERROR_RT_STREAM_SYNC_TIMEOUT) [timeout]
#>   test.yaml:11: thread 'main' of rank 1 waits in sync_device for stream 'default' of rank 1
#>   test.yaml:10: stream 'default' of rank 1 waits in all_reduce, collective 1 of group 'dp', for rank 0; thread 'main' of rank 0 has yet to issue it (line 7)
#>   test.yaml:6: thread 'main' of rank 0 is late: it is still in work
#>   help: what it waited for came after 100 s; a timeout of 100001 ms would do
--- # a sync times out on a hang
events: {e: flag}
threads:
  main:
    - wait: e
    - sync_device: {timeout: 1s}
#> deadlock
#> test.yaml:5: error: stream 'default' waits for event 'e', but nothing ever records it [missing_record]
#>   help: add the record, or remove the wait; a timeout on the wait turns the hang into an error
#> test.yaml:6: error: sync_device in thread 'main' times out after 1 s, with 507046 (ACL_ERROR_RT_STREAM_SYNC_TIMEOUT) [timeout]
#>   test.yaml:6: thread 'main' waits in sync_device for stream 'default'
#>   test.yaml:5: stream 'default' waits for event 'e', but nothing ever records it
#>   help: what it waited for never came in this run, so no longer limit would do
--- # a fault that nothing reports, in a loop
threads:
  main:
    - repeat: {times: 3, calls: [{launch: {name: bad, duration: 1us, fail: 507035}}]}
#> completed
#> test.yaml:4: error: kernel 'bad' on stream 'default' fails with 507035 (ACL_ERROR_RT_VECTOR_CORE_EXCEPTION): a vector core fault (3 times) [task_failure]
#>   no later call reports it; only a stream or device sync would
--- # a flag event is reused without a reset
streams: [a, b]
events: {e: flag}
threads:
  main:
    - record: {event: e, stream: a}
    - launch: {stream: a, duration: 1us}
    - record: {event: e, stream: a}
    - wait: {event: e, stream: b}
#> completed
#> test.yaml:9: warning: the wait on stream 'b' passed on an old record of event 'e' [stale_wait]
#>   test.yaml:6: this record set the flag, and no reset has cleared it
#>   test.yaml:8: this later record had not run yet
#>   help: reset the event after each wait, or create it as 'ex', whose waits bind to the latest record
--- # the same, with the waits called first
streams: [a, b]
events: {e: flag}
threads:
  main:
    - repeat:
        times: 2
        calls:
          - wait: {event: e, stream: b}
          - record: {event: e, stream: a}
#> completed
#> test.yaml:9: warning: the wait on stream 'b' passed on an old record of event 'e' [stale_wait]
#>   test.yaml:10: this record set the flag, and no reset has cleared it
#>   test.yaml:10: this later record had not run yet
#>   help: reset the event after each wait, or create it as 'ex', whose waits bind to the latest record
