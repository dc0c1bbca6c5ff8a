--- # two ranks never join
groups: {dp: [0, 1, 2, 3]}
ranks:
  - threads: {main: [{collective: {group: dp, op: all_reduce, duration: 1ms}}]}
  - threads: {main: [{work: 1us}]}
  - threads: {main: [{collective: {group: dp, op: all_reduce, duration: 1ms}}]}
  - threads: {main: [{work: 1us}]}
#> deadlock
#> test.yaml:6: error: stream 'default' of rank 2 waits in all_reduce, collective 1 of group 'dp', but ranks 1 and 3 never join it [missing_peer]
#>   rank 1 issues 0 collectives on this group in all
#>   test.yaml:4: as a result, stream 'default' of rank 0 waits in all_reduce, collective 1 of group 'dp'
#>   help: every rank of a group must issue the same collectives in the same order; look for a branch or a loop count that differs between ranks
--- # another operation
groups: {dp: [0, 1]}
ranks:
  - threads: {main: [{collective: {group: dp, op: all_reduce, duration: 1ms}}]}
  - threads: {main: [{collective: {group: dp, op: broadcast, duration: 1ms}}]}
#> deadlock
#> test.yaml:5: error: stream 'default' of rank 1 waits in broadcast, collective 1 of group 'dp', but rank 0 joins it with all_reduce [missing_peer]
#>   test.yaml:4: stream 'default' of rank 0 issues all_reduce here
#>   test.yaml:4: as a result, stream 'default' of rank 0 waits in all_reduce, collective 1 of group 'dp'
#>   help: every rank of a group must issue the same collectives in the same order; look for a branch or a loop count that differs between ranks
--- # two groups in two orders
groups: {dp: [0, 1], tp: [0, 1]}
ranks:
  - threads:
      main:
        - collective: {group: dp, op: all_reduce, duration: 1ms}
        - collective: {group: tp, op: all_gather, duration: 1ms}
  - threads:
      main:
        - collective: {group: tp, op: all_gather, duration: 1ms}
        - collective: {group: dp, op: all_reduce, duration: 1ms}
#> deadlock
#> test.yaml:6: error: stream 'default' of rank 0 and stream 'default' of rank 1 wait for each other [deadlock]
#>   test.yaml:6: stream 'default' of rank 0 waits in all_reduce, collective 1 of group 'dp', for rank 1; stream 'default' of rank 1 has yet to reach it (line 11)
#>   test.yaml:10: stream 'default' of rank 1 waits in all_gather, collective 1 of group 'tp', for rank 0; stream 'default' of rank 0 has yet to reach it (line 7)
#>   help: issue collectives in the same order on every rank, across groups too
--- # the root cause lies in another rank
groups: {dp: [0, 1]}
ranks:
  - threads:
      main:
        - collective: {group: dp, op: all_reduce, duration: 1ms}
  - events: {e: flag}
    threads:
      main:
        - wait: e
        - sync_device: {}
        - collective: {group: dp, op: all_reduce, duration: 1ms}
#> deadlock
#> test.yaml:10: error: stream 'default' of rank 1 waits for event 'e', but nothing ever records it [missing_record]
#>   test.yaml:11: as a result, thread 'main' of rank 1 waits in sync_device for stream 'default' of rank 1
#>   test.yaml:6: as a result, stream 'default' of rank 0 waits in all_reduce, collective 1 of group 'dp', for rank 1; thread 'main' of rank 1 has yet to issue it (line 12)
#>   help: add the record, or remove the wait; a timeout on the wait turns the hang into an error
--- # a collective holds the cores that its peer's producer needs
groups: {dp: [0, 1]}
ranks:
  - streams: [a, b]
    threads:
      main:
        - collective: {stream: a, group: dp, op: all_reduce, duration: 1ms, cores: {vector: 32}}
        - launch: {stream: b, name: gelu, duration: 1ms, cores: {vector: 32}}
        - notify_record: {notify: n, stream: b}
  - threads:
      main:
        - notify_wait: n
        - collective: {group: dp, op: all_reduce, duration: 1ms}
notifies: [n]
#> deadlock
#> test.yaml:8: error: stream 'b' of rank 0, stream 'a' of rank 0 and stream 'default' of rank 1 wait for one another in a cycle [deadlock]
#>   test.yaml:8: stream 'b' of rank 0 needs 32 vector cores (16 of 48 are free) for kernel 'gelu'; collective 'all_reduce' on stream 'a' of rank 0 holds the rest
#>   test.yaml:7: stream 'a' of rank 0 waits in all_reduce, collective 1 of group 'dp', for rank 1; stream 'default' of rank 1 has yet to reach it (line 13)
#>   test.yaml:12: stream 'default' of rank 1 waits for notify 'n', whose record (line 9) is queued on stream 'b' of rank 0
#>   help: a collective keeps its cores while it waits for peers: start collectives in the same order on every rank, by one stream or an event, or give them fewer cores
