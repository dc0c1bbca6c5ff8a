/* One line of a host log. Lines are told apart by their function and read by their keys:
 *
 * [INFO] RUNTIME(812,app):2026-03-01-10:00:00.123.456 [event.cc:598] 830 WaitSendCheck: ... */
#pragma once

#include "model/base/names.h"

#include <stdbool.h>

typedef enum {
    LINE_FOREIGN,   /* not in the log's format */
    LINE_UNKNOWN,   /* in the format, and of no use here */
    LINE_STARTUP,   /* the process initialises the runtime or a device */
    LINE_BUILT,     /* a record, wait or reset is encoded for the device; `object` is its id */
    LINE_SENT,      /* any task goes to the device */
    LINE_ALLOCATED, /* the same, from another function that may log the same task */
    LINE_DONE,      /* the host has seen the task end */
    LINE_CAPTURED,  /* stored in a graph, not run */
    LINE_VOID_WAIT,
    LINE_NEEDLESS_WAIT, /* its record had already ended */
    LINE_SYNC_ENTRY,
    LINE_SYNC_EXIT, /* `detail` is the result */
    LINE_STALL,     /* a sync has lasted three minutes */
    LINE_TIMEOUT,   /* a wait timed out after `detail` seconds */
    LINE_SNAPSHOT,  /* a task that was unfinished at a timeout */
    LINE_ERROR,     /* any other error; `detail` is its code, if it has a known one */
} LineKind;

typedef enum {
    ACT_WORK,
    ACT_RECORD,
    ACT_WAIT,
    ACT_RESET,
    ACT_NOTIFY_RECORD,
    ACT_NOTIFY_WAIT,
} Act;

enum { NO_DEVICE = UINT16_MAX };

/* Numbers that the line does not give are NONE. */
typedef struct {
    int64_t moment; /* orders lines; no unit, as months are taken to be equally long */
    uint32_t file, number;
    uint32_t pid, thread;
    uint32_t stream, task, object, detail;
    Name text; /* the task's type or name, or an error's message */
    uint16_t device;
    uint16_t remote_devices[2]; /* of a notify in another process: logical, then physical */
    uint8_t kind;               /* LineKind */
    uint8_t act;                /* Act */
} LogLine;

/* `text` is terminated, without its line end. Leaves `file`, `number` and an error's `text` at 0.
 * Unless the line is foreign, `message` gets where its function starts. */
LogLine log_line_parse(const char *text, size_t length, Names *names, const char **message);

static inline bool act_waits(Act act) { return act == ACT_WAIT || act == ACT_NOTIFY_WAIT; }
static inline bool act_records(Act act) { return act == ACT_RECORD || act == ACT_NOTIFY_RECORD; }
static inline bool act_uses_notify(Act act) { return act >= ACT_NOTIFY_RECORD; }
