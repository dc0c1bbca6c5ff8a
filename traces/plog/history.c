/* Turns lines into processes, threads, streams, tasks and syncs. */
#include "traces/plog/history.h"

#include <stdio.h>

enum {
    FILES_KEPT_BY_RUNTIME = 10,
    /* A new stream counts its tasks from about 0, so a first task beyond this had forerunners. */
    FIRST_TASK_ID_LIMIT = 32,
    /* The lines that tell of one sending lie close together, and a task id comes round again only
     * after 65,536 tasks or with a new stream. */
    SAME_SENDING_WINDOW = 1024,
};

/* The latest task with each id on one stream. Ids count up from anywhere, and wrap at 16 bits. */
typedef struct {
    uint32_t first_id;
    Ids tasks;
} TasksById;

typedef struct {
    LogHistory *history;
    Map threads, streams, signals;
    VEC(TasksById) by_id; /* by stream */
    Map ipc_owners;       /* by device and notify id: the last process that waits for it */
    Map first_snapshots;  /* by stream: the position of its latest snapshot */
    uint32_t process;     /* of the line in hand */
} LogHistoryBuilder;

static uint64_t local_key(uint32_t process, uint16_t device, uint32_t id) {
    return mix64(map_key(process, device)) ^ id;
}

static LoggedProcess *current_process(const LogHistoryBuilder *builder) {
    return &builder->history->processes.items[builder->process];
}

static uint32_t find_thread(LogHistoryBuilder *builder, const LogLine *line) {
    LogHistory *history = builder->history;
    uint64_t key = map_key(builder->process, line->thread);
    uint32_t thread = map_get(&builder->threads, key);
    if (thread == NONE) {
        thread = history->threads.count;
        map_put(&builder->threads, key, thread);
        vec_push(&history->threads,
                 (LoggedThread){builder->process, line->thread, NO_DEVICE, NONE});
    }
    if (line->device != NO_DEVICE) {
        history->threads.items[thread].device = line->device;
    }
    return thread;
}

/* Some lines name no device: then it is the thread's last, or any that has a stream with this id.
 */
static uint32_t find_stream(LogHistoryBuilder *builder, const LogLine *line) {
    LogHistory *history = builder->history;
    uint16_t device = line->device;
    uint32_t thread = device == NO_DEVICE
                          ? map_get(&builder->threads, map_key(builder->process, line->thread))
                          : NONE;
    device = thread == NONE ? device : history->threads.items[thread].device;
    uint64_t key = local_key(builder->process, device, line->stream);
    uint32_t stream = map_get(&builder->streams, key);
    if (stream != NONE) {
        return stream;
    }
    uint64_t any_device = local_key(builder->process, NO_DEVICE, line->stream);
    stream = map_get(&builder->streams, any_device);
    if (stream != NONE && line->device == NO_DEVICE) {
        return stream;
    }
    if (stream == NONE || history->streams.items[stream].device != NO_DEVICE) {
        stream = history->streams.count;
        vec_push(&history->streams,
                 (LoggedStream){builder->process, line->stream, NO_DEVICE, NONE, NONE, NONE});
        map_put(&builder->streams, any_device, stream);
    }
    if (line->device != NO_DEVICE) {
        LoggedProcess *process = current_process(builder);
        process->has_several_devices |= process->device != NO_DEVICE && process->device != device;
        history->streams.items[stream].device = process->device = device;
        map_put(&builder->streams, key, stream);
    }
    return stream;
}

static uint32_t find_signal(LogHistoryBuilder *builder, const LogLine *line) {
    LogHistory *history = builder->history;
    LoggedSignal signal = {builder->process,           line->object,   line->device,
                           act_uses_notify(line->act), line->is_value, .graph_wait = NONE};
    /* A notify in another process goes by its logical device, or failing that its physical one. */
    for (int i = 0; i < 2 && line->remote_devices[i] != NO_DEVICE; i++) {
        uint32_t owner = map_get(&builder->ipc_owners, map_key(line->remote_devices[i], signal.id));
        signal.device = line->remote_devices[i];
        if (owner != NONE) {
            signal.process = owner;
            break;
        }
    }
    uint64_t key = local_key(signal.process * 4 + signal.is_value * 2U + signal.is_notify,
                             signal.device, signal.id);
    uint32_t index = map_get(&builder->signals, key);
    if (index == NONE) {
        index = history->signals.count;
        map_put(&builder->signals, key, index);
        vec_push(&history->signals, signal);
    }
    return index;
}

static uint32_t task_with_id(const LogHistoryBuilder *builder, uint32_t stream, uint32_t id) {
    if (stream >= builder->by_id.count) {
        return NONE;
    }
    const TasksById *known = &builder->by_id.items[stream];
    uint16_t index = (uint16_t)(id - known->first_id);
    return index < known->tasks.count ? known->tasks.items[index] : NONE;
}

static void note_task_id(LogHistoryBuilder *builder, uint32_t stream, uint32_t id, uint32_t task) {
    vec_lengthen(&builder->by_id, stream + 1, 0);
    TasksById *known = &builder->by_id.items[stream];
    known->first_id = known->tasks.count ? known->first_id : id;
    uint16_t index = (uint16_t)(id - known->first_id);
    vec_lengthen(&known->tasks, index + 1U, 0xff);
    known->tasks.items[index] = task;
}

static void prove_finished(LogHistory *history, uint32_t task) {
    if (task == NONE || logged_task(history, task)->finished_at != NONE) {
        return;
    }
    vec_push(&history->proofs, (Proof){task, history->tasks.count});
    uint32_t *at = &history->streams.items[logged_task(history, task)->stream].first_unfinished;
    for (; *at <= task; *at = logged_task(history, *at)->next) {
        logged_task(history, *at)->finished_at = history->tasks.count;
    }
}

static uint32_t append_task(LogHistory *history, const LogLine *line, uint32_t stream,
                            uint32_t thread) {
    uint32_t task = history->tasks.count;
    LoggedStream *queue = &history->streams.items[stream];
    vec_push(&history->tasks, (LoggedTask){.file = line->file,
                                           .number = line->number,
                                           .stream = stream,
                                           .thread = thread,
                                           .previous = queue->last,
                                           .next = NONE,
                                           .signal = NONE,
                                           .source = NONE,
                                           .earlier = NONE,
                                           .finished_at = NONE,
                                           .name = line->text,
                                           .act = line->act});
    *(queue->last == NONE ? &queue->first : &logged_task(history, queue->last)->next) = task;
    queue->first_unfinished = queue->first_unfinished == NONE ? task : queue->first_unfinished;
    queue->last = task;
    /* A sync may send a record of its own. Anything else shows that the thread has left it. */
    uint32_t *inside = &history->threads.items[thread].sync;
    LoggedSync *sync = *inside == NONE ? NULL : &history->syncs.items[*inside];
    if (sync && line->act == ACT_RECORD && sync->stream == stream) {
        sync->position = task + 1;
        sync->last_task = task;
    } else if (sync) {
        sync->state = SYNC_ABANDONED;
        sync->has_ended = true;
        *inside = NONE;
    }
    return task;
}

static void note_sending(LogHistoryBuilder *builder, const LogLine *line, uint32_t stream) {
    LoggedProcess *process = current_process(builder);
    bool began_here = process->startup_file != NONE;
    if (!process->task_count++ && process->startup_file != line->file) {
        process->startup_file = NONE; /* the run log outlives the rotated debug log */
        began_here = false;
    }
    process->file_count += process->last_file != line->file;
    process->last_file = line->file;
    process->is_stalled = false;
    bool had_forerunners =
        builder->history->streams.items[stream].last == NONE && line->task >= FIRST_TASK_ID_LIMIT;
    process->start_is_lost |=
        !began_here && (had_forerunners || process->file_count >= FILES_KEPT_BY_RUNTIME);
}

/* A type that we do not know as a record or a wait may be one, but only a kernel's is surely not.
 */
static bool tells_of_same_sending(const LogHistory *history, uint32_t task, const LogLine *line) {
    if (task == NONE || history->tasks.count - task >= SAME_SENDING_WINDOW) {
        return false;
    }
    const LoggedTask *known = logged_task(history, task);
    const char *type = names_text(&history->logs->texts, line->text ? line->text : known->name);
    return !(known->lines_seen & 1 << line->kind) &&
           (known->act == line->act || ((known->act == ACT_WORK || line->act == ACT_WORK) &&
                                        !string_starts_with(type, "KERNEL")));
}

static void add_sent(LogHistoryBuilder *builder, const LogLine *line) {
    LogHistory *history = builder->history;
    uint32_t thread = find_thread(builder, line);
    uint32_t stream = find_stream(builder, line);
    uint32_t task = task_with_id(builder, stream, line->task);
    if (!tells_of_same_sending(history, task, line)) {
        note_sending(builder, line, stream);
        task = append_task(history, line, stream, thread);
        note_task_id(builder, stream, line->task, task);
    }
    LoggedTask *sent = logged_task(history, task);
    sent->lines_seen |= (uint8_t)(1 << line->kind);
    if (line->kind == LINE_BUILT) {
        sent->act = line->act;
        sent->file = line->file;
        sent->number = line->number;
        sent->signal = find_signal(builder, line);
    }
}

/* The task that a line speaks of. One whose sending is missing shows that the start is too. */
static uint32_t find_task(LogHistoryBuilder *builder, const LogLine *line, uint32_t stream) {
    uint32_t task = task_with_id(builder, stream, line->task);
    if (task == NONE && line->kind == LINE_DONE) {
        current_process(builder)->start_is_lost = true;
    }
    return task;
}

static void add_needless_wait(LogHistoryBuilder *builder, const LogLine *line) {
    LogHistory *history = builder->history;
    uint32_t thread = find_thread(builder, line);
    uint32_t task = append_task(history, line, find_stream(builder, line), thread);
    LoggedTask *wait = logged_task(history, task);
    wait->is_silent = true;
    wait->signal = find_signal(builder, line);
}

static uint32_t enter_sync(LogHistoryBuilder *builder, const LogLine *line) {
    LogHistory *history = builder->history;
    uint32_t thread = find_thread(builder, line);
    uint32_t stream = find_stream(builder, line);
    uint32_t *inside = &history->threads.items[thread].sync;
    if (*inside != NONE && history->syncs.items[*inside].stream != stream) {
        history->syncs.items[*inside].state = SYNC_ABANDONED;
        *inside = NONE;
    }
    if (*inside == NONE) {
        *inside = history->syncs.count;
        vec_push(&history->syncs,
                 (LoggedSync){(uint32_t)(line - history->logs->lines.items), stream, thread,
                              history->tasks.count, history->streams.items[stream].last});
    }
    return *inside;
}

static void leave_sync(LogHistoryBuilder *builder, const LogLine *line) {
    LogHistory *history = builder->history;
    uint32_t known_syncs = history->syncs.count;
    uint32_t index = enter_sync(builder, line);
    LoggedSync *sync = &history->syncs.items[index];
    LoggedProcess *process = current_process(builder);
    bool entry_is_missing = index == known_syncs;
    process->start_is_lost |=
        entry_is_missing && !process->task_count && process->startup_file == NONE;
    process->is_stalled = false;
    /* Without its entry, what other threads have sent meanwhile may not have been waited for. */
    bool is_certain = !entry_is_missing || sync->last_task == NONE ||
                      logged_task(history, sync->last_task)->thread == sync->thread;
    sync->state = line->detail == CODE_OK && is_certain ? SYNC_RETURNED : SYNC_ABANDONED;
    sync->has_ended = line->detail == CODE_OK;
    history->threads.items[sync->thread].sync = NONE;
    if (sync->state == SYNC_RETURNED) {
        prove_finished(history, sync->last_task);
    }
}

/* An event's or a device's sync is known only from its stall, and this line is its only end. */
static void see_task_end(LogHistoryBuilder *builder, const LogLine *line) {
    LogHistory *history = builder->history;
    uint32_t thread = find_thread(builder, line);
    prove_finished(history, task_with_id(builder, find_stream(builder, line), line->task));
    current_process(builder)->is_stalled = false;
    uint32_t *inside = &history->threads.items[thread].sync;
    if (*inside == NONE) {
        return;
    }
    LoggedSync *sync = &history->syncs.items[*inside];
    sync->has_ended = true;
    if (history->logs->lines.items[sync->line].kind == LINE_STALL) {
        sync->state = SYNC_ABANDONED;
        *inside = NONE;
    }
}

static void add_alert(LogHistoryBuilder *builder, const LogLine *line) {
    LogHistory *history = builder->history;
    uint32_t stream = find_stream(builder, line);
    Alert alert = {(uint32_t)(line - history->logs->lines.items), history->tasks.count, stream,
                   find_task(builder, line, stream), NONE};
    if (line->kind == LINE_STALL) {
        alert.sync = enter_sync(builder, line);
        history->syncs.items[alert.sync].last_stall_us = line->time_us;
        current_process(builder)->is_stalled = true;
    }
    vec_push(&history->alerts, alert);
    if (alert.task == NONE) {
        return;
    }
    LoggedTask *task = logged_task(history, alert.task);
    task->is_stuck = true;
    task->name = line->kind == LINE_SNAPSHOT && line->text ? line->text : task->name;
    /* A timeout, and the first snapshot of a stream, name the task at its head. */
    if (line->kind != LINE_STALL && map_get(&builder->first_snapshots, stream) != alert.position) {
        map_put(&builder->first_snapshots, stream, alert.position);
        prove_finished(history, task->previous);
    }
    task->timed_out |= line->kind == LINE_TIMEOUT;
}

static void add_captured(LogHistoryBuilder *builder, const LogLine *line) {
    LogHistory *history = builder->history;
    uint32_t index = find_signal(builder, line);
    LoggedSignal *signal = &history->signals.items[index];
    history->captured_count++;
    signal->is_recorded_in_graph |= line->act == ACT_RECORD;
    if (line->act == ACT_WAIT) {
        signal->graph_wait = (uint32_t)(line - history->logs->lines.items);
    }
}

static void add_line(LogHistoryBuilder *builder, const LogLine *line) {
    if (line->kind == LINE_VOID_WAIT) {
        return;
    }
    builder->process = builder->history->job->source_members.items[line->source];
    switch (line->kind) {
    case LINE_STARTUP:
        if (!current_process(builder)->task_count) {
            current_process(builder)->startup_file = line->file;
        }
        break;
    case LINE_DONE:
        prove_finished(builder->history, find_task(builder, line, find_stream(builder, line)));
        break;
    case LINE_CAPTURED:
        add_captured(builder, line);
        break;
    case LINE_NEEDLESS_WAIT:
        add_needless_wait(builder, line);
        break;
    case LINE_SYNC_ENTRY:
        enter_sync(builder, line);
        break;
    case LINE_SYNC_EXIT:
        leave_sync(builder, line);
        break;
    case LINE_SYNC_DONE:
        see_task_end(builder, line);
        break;
    case LINE_STALL:
    case LINE_TIMEOUT:
    case LINE_SNAPSHOT:
        add_alert(builder, line);
        break;
    default:
        add_sent(builder, line);
    }
}

void log_history_build(LogHistory *history, const LoggedJob *job) {
    const Logs *logs = job->logs;
    *history = (LogHistory){.logs = logs, .job = job};
    for (uint32_t i = 0; i < job->members.count; i++) {
        vec_push(&history->processes,
                 (LoggedProcess){.device = NO_DEVICE, .last_file = NONE, .startup_file = NONE});
    }
    LogHistoryBuilder builder = {.history = history};
    vec_each (i, &logs->lines) {
        const LogLine *line = &logs->lines.items[i];
        if (line->kind == LINE_BUILT && line->act == ACT_NOTIFY_WAIT) {
            map_put(&builder.ipc_owners, map_key(line->device, line->object),
                    job->source_members.items[line->source]);
        }
    }
    vec_each (i, &logs->lines) {
        add_line(&builder, &logs->lines.items[i]);
    }
    vec_each (i, &history->tasks) {
        if (logged_task(history, i)->signal != NONE) {
            vec_push(&history->signals.items[logged_task(history, i)->signal].tasks, i);
        }
    }
    map_free(&builder.threads);
    map_free(&builder.streams);
    map_free(&builder.signals);
    vec_each (i, &builder.by_id) {
        vec_free(&builder.by_id.items[i].tasks);
    }
    vec_free(&builder.by_id);
    map_free(&builder.ipc_owners);
    map_free(&builder.first_snapshots);
}

void log_history_free(LogHistory *history) {
    vec_each (i, &history->signals) {
        vec_free(&history->signals.items[i].tasks);
    }
    vec_free(&history->processes);
    vec_free(&history->threads);
    vec_free(&history->streams);
    vec_free(&history->signals);
    vec_free(&history->tasks);
    vec_free(&history->syncs);
    vec_free(&history->alerts);
    vec_free(&history->proofs);
}

ShortText stream_label(const LogHistory *history, uint32_t stream) {
    const LoggedStream *own = &history->streams.items[stream];
    ShortText label;
    if (stream_process(history, stream)->has_several_devices) {
        (void)snprintf(label.text, sizeof label.text, "%u@device%u", own->id, own->device);
    } else {
        (void)snprintf(label.text, sizeof label.text, "%u", own->id);
    }
    return label;
}
