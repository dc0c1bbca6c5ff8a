# Uses every call and nearly every key, for the round trip and as a seed for fuzzing.
aclsim: 1
origin: recording
device: {base: ideal, has_count_notify: 1}
notes: ["A note: with # signs"]
findings:
  - {kind: truncated, message: cut, code: 107000, times: 2, file: a.log, line: 3, help: rerun, notes: [{text: here, file: b.log, line: 4}]}
groups: {pair: [0, 7]}
notifies: [between]
models:
  net:
    inputs: {image: {shape: [-1, 3, 224, 224], dtype: fp16, aipp: dynamic}}
    gears: {batch: [1, 4], durations: [1ms, 2ms]}
ranks:
  - rank: 7
    device: {launch_latency: 2us}
    threads:
      main:
        - notify_wait: {notify: between, timeout: forever}
        - collective: {group: pair, op: all_reduce, bytes: 1MiB, transfer: 1us, outside_from: 2us}
  - rank: 0
    streams: {s: {}, "odd: $i": {}, kept: {flags: [persistent]}, late: {flags: [persistent]}, stale: {exists: false}}
    events: {p: plain, f: flag, x: ex, out: external, edge: inferred, timer: {kind: ex, flags: [timeline], sync: false}}
    notifies: {counter: count}
    buffers: {d: device, h: pinned, page: pageable}
    threads:
      main:
        - init
        - set_device: 0
        - enable_peer_access: 1
        - disable_peer_access: 1
        - set_wait_timeout: 5s
        - set_op_timeout: 1s
        - work: {duration: 5us, name: prepare, writes: [h], before: 1us, host: 2us, delay: 3us, delay_reason: unknown, api: aten, recorded: [-5, null], file: b.log, line: 9}
        - malloc: {buffer: made, bytes: 4KiB, kind: pinned}
        - copy: {from: h, to: d, bytes: 64, from_offset: 8, to_offset: 16}
        - copy_async: {stream: s, from: made, to: d, bytes: 1KiB}
        - memset: {to: d, bytes: 8, duration: 1us}
        - memset_async: {stream: s, to: d, bytes: 8}
        - launch: {stream: s, duration: 9us, op: Add, inputs: [[8, 16], [1]], dtype: fp16, format: ND, outputs: [[8, 16]], output_dtype: fp16, output_format: ND, attributes: {alpha: 1}, core: vector, blocks: 8, mix_blocks: 2, cores: {cube: 1, vector: 2}, reads: [{buffer: d, offset: 8, bytes: 8}], uncounted: true, recorded: [1, 2]}
        - launch: {stream: stale, kind: copy, bytes: 7, duration: 0}
        - launch: {name: spin, endless: true}
        - launch: {name: bad, duration: 1us, fail: 507015}
        - record: {event: p, stream: s}
        - record: edge
        - wait: {event: edge, stream: s, silent: true, queued: true}
        - wait: {event: p, timeout: 2s}
        - record: {event: timer, stream: s}
        - reset: {event: f, stream: s}
        - query_event: {event: p, query: wait_status}
        - poll_event: p
        - sync_event: {event: timer, timeout: -1}
        - timestamp: p
        - elapsed: {from: p, to: timer}
        - create_event: {event: e, kind: flag, flags: [timeline, 0x100]}
        - destroy_event: e
        - create_notify: n
        - notify_record: {notify: n, stream: s}
        - notify_record: between
        - destroy_notify: n
        - count_record: {notify: counter, value: 2, update: add}
        - count_wait: {notify: counter, value: 1, condition: greater, clear: true, timeout: 1s}
        - count_reset: counter
        - value_write: {buffer: d, offset: 8, value: 0xffffffffffffffff, stream: s}
        - value_wait: {buffer: d, offset: 8, value: 1, condition: any_bit, stream: s}
        - value_store: {buffer: d, value: 0}
        - repeat:
            times: 3
            calls:
              - launch: {stream: "odd: $$i", name: "null", duration: 1us}
              - host_func: {stream: s, calls: [{lock: gil}, {unlock: gil}]}
        - create_stream: {stream: own, flags: [fast_launch], priority: 3}
        - subscribe: {stream: own, thread: server}
        - callback: {stream: own, block: false, calls: [{work: 1us}]}
        - signal: {semaphore: go, count: 2}
        - join: server
        - unsubscribe: {stream: own, thread: server}
        - query_stream: own
        - stop_stream: own
        - abort_stream: own
        - destroy_stream: {stream: own, force: true}
        - capture_mode: relaxed
        - capture_begin: {stream: s, mode: thread_local}
        - record: {event: x, stream: s, external: true}
        - query_capture: s
        - capture_end: {stream: s, graph: g}
        - execute_graph: {graph: g, stream: s}
        - create_graph: built
        - bind_stream: {graph: built, stream: kept}
        - bind_stream: {graph: built, stream: late, head: false}
        - activate_stream: {stream: kept, target: late}
        - run_graph: {graph: built, timeout: 1s}
        - unbind_stream: {graph: built, stream: late}
        - destroy_graph: built
        - collective: {stream: s, group: pair, op: all_reduce, duration: 1ms}
        - send: {stream: s, group: pair, peer: 0, bytes: 1MiB, mode: aiv, timeout: 5s}
        - recv: {stream: s, group: pair, peer: 0, duration: 1ms, dtype: fp16}
        - batch_send_recv: {group: pair, sends: [{peer: 0, bytes: 8}], recvs: [{peer: 0, bytes: 1KiB}]}
        - set_batch: {model: net, batch: 4}
        - set_aipp: {model: net, input: image, batch: 4, format: RGB888_U8, src: {w: 224, h: 224}}
        - set_image_size: {model: net, height: 1, width: 2}
        - set_dims: {model: net, dims: [1, 2]}
        - set_shape: {model: net, input: image, shape: [1, 3, 224, 224]}
        - execute: net
        - execute_async: {model: net, stream: s}
        - sync_stream: {stream: s, timeout: 0}
        - sync_device: 10s
        - unload_model: net
        - load_model: net
        - free: {buffer: made, sync: true}
        - set_core_limit: {stream: s, cube: 8, vector: 16}
        - set_core_limit: {level: device, device: 1, vector: 32}
        - failure_mode: {stream: s, mode: stop}
        - peek_last_error
        - get_last_error
        - reset_device: {device: 0, force: true}
        - finalize
      server:
        context: none
        calls:
          - create_context: {context: c, device: 0}
          - set_context: default
          - await: {semaphore: go, count: 2}
          - process_report: {timeout: 5s, count: 1}
          - destroy_context: c
      watcher:
        open: true
        calls:
          - sync_stream: {unreturned: true}
