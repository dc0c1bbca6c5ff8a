--- # locks, semaphores and joins
threads:
  main:
    - lock: m
    - work: 5us
    - unlock: m
    - unlock: m                              # +api_error
    - await: {semaphore: q, count: 2}        # returns=7us
    - join: other                            # returns=9us
  other:
    - lock: m                                # returns=5us
    - signal: q
    - work: 2us
    - signal: q
    - work: 2us
--- # a context's host functions hold their streams and run one at a time
streams: [a, b]
threads:
  main:
    - host_func: {stream: a, calls: [{work: 5us}]} # runs=0ns..5us
    - host_func: {stream: b, calls: [{work: 5us}]} # runs=0ns..10us
    - launch: {stream: b, duration: 1us}     # runs=10us..11us
    - subscribe: a                           # code=107011
--- # callbacks run only inside process_report
streams: [s]
threads:
  main:
    - callback: s                            # code=107015
    - subscribe: {stream: s, thread: server}
    - subscribe: {stream: s, thread: server} # code=107011
    - host_func: s                           # code=107011
    - callback: {stream: s, block: false, calls: [{work: 1us}]} # runs=0ns..0ns
    - sync_stream: s                         # returns=0ns
    - callback: {stream: s, calls: [{work: 1us}]} # runs=0ns..7us
    - unsubscribe: s                         # code=107012
    - unsubscribe: {stream: s, thread: server} # returns=7us
    - unsubscribe: {stream: s, thread: server} # code=107011
  server:
    - work: 5us
    - process_report: {timeout: 0}           # code=100000
    - process_report: {}
    - work: 1us                              # returns=8us
    - process_report: {}                     # code=107012
--- # a poll that finds no callback is no finding, and a loop ends with its subscription
streams: [s, t]
threads:
  main:
    - subscribe: t
    - process_report: {timeout: 1ms}         # code=507012 returns=1ms
    - subscribe: {stream: s, thread: server}
    - callback: {stream: s, calls: [{work: 1ms}]} # runs=1ms..2ms
    - callback: {stream: s, calls: [{work: 1ms}]} # runs=2ms..3ms
    - destroy_stream: s
    - join: server                           # returns=3ms
    - set_device: 1
    - subscribe: default                     # code=107012
  server:
    - process_report: {loop: true}
