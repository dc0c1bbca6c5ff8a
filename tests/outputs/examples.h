/* Small scenarios whose schedules can be worked out on paper. */
#pragma once

/* upload 10-110 us, conv 110-410 us; `side` runs 10-60 us off the path; the host ends at 430 us. */
#define PIPELINE_YAML                                                                              \
    "streams: [copy, compute, other]\n"                                                            \
    "events: {ready: ex}\n"                                                                        \
    "buffers: {frame: pinned, x: device}\n"                                                        \
    "threads:\n"                                                                                   \
    "  main:\n"                                                                                    \
    "    - work: 10us\n"                                                                           \
    "    - copy_async: {stream: copy, name: upload, from: frame, to: x, bytes: 100000}\n"          \
    "    - record: {event: ready, stream: copy}\n"                                                 \
    "    - wait: {event: ready, stream: compute}\n"                                                \
    "    - launch: {stream: compute, name: conv, duration: 300us}\n"                               \
    "    - launch: {stream: other, name: side, duration: 50us}\n"                                  \
    "    - sync_stream: compute\n"                                                                 \
    "    - work: 20us\n"

/* The thread syncs before it makes the record that the stream waits for. */
#define DEADLOCK_YAML                                                                              \
    "streams: [a, b]\n"                                                                            \
    "events: {go: flag}\n"                                                                         \
    "threads:\n"                                                                                   \
    "  main:\n"                                                                                    \
    "    - launch: {stream: a, name: first, duration: 10us}\n"                                     \
    "    - wait: {event: go, stream: a}\n"                                                         \
    "    - launch: {stream: a, name: never, duration: 10us}\n"                                     \
    "    - sync_stream: a\n"                                                                       \
    "    - record: {event: go, stream: b}\n"

/* Names that mean something to HTML, JSON, SQL, a spreadsheet or a terminal. */
#define AWKWARD_NAMES_YAML                                                                          \
    "streams: [\"计算流\"]\n"                                                                    \
    "threads:\n"                                                                                    \
    "  \"<b>主线程\":\n"                                                                         \
    "    - launch: {stream: 计算流, name: \"</script><img src=x onerror=alert(1)>\", duration: " \
    "4us}\n"                                                                                        \
    "    - launch: {stream: 计算流, name: \"=1+2\", duration: 3us}\n"                            \
    "    - launch: {stream: 计算流, name: \"\\e[2J卷积\", duration: 2us}\n"                    \
    "    - launch: {stream: 计算流, name: \"a \\\"b\\\", 'c' <!--\", duration: 1us}\n"
