/* Infers the edges between host threads. They come from torch_npu's queue, and from a change in
 * which thread feeds a queue or a stream. Such a change is how the hand-off to the autograd thread
 * and back shows in a capture. */
#include "traces/profile/infer/thread_waits.h"

#include "model/base/sorting.h"

static const Release NO_RELEASE = {.thread = NONE};

/* The last moment, up to the limit, at which the thread is known to have been running. */
static int64_t last_active_ns(ThreadWaitFinder *finder, uint32_t thread, int64_t limit_ns) {
    const Rebuild *rebuild = finder->rebuild;
    Numbers *marks = &rebuild->capture.threads.items[thread].marks_ns;
    if (!finder->threads[thread].has_sorted_marks) {
        finder->threads[thread].has_sorted_marks = true;
        numbers_sort(marks);
    }
    int64_t active_ns = max64(numbers_latest(marks, limit_ns), -TIME_LIMIT_NS);
    uint32_t after = first_call_from(rebuild, thread, limit_ns + 1);
    const HostCall *call = after ? &rebuild->capture.calls.items[after - 1] : NULL;
    if (call && call->thread == thread) {
        active_ns = max64(active_ns, call->end_ns <= limit_ns ? call->end_ns : call->start_ns);
    }
    return active_ns;
}

static uint32_t find_channel(ThreadWaitFinder *finder, uint32_t from, uint32_t to) {
    uint32_t channel = map_intern(&finder->channels, map_key(from, to));
    if (channel == finder->rebuild->channels.count) {
        vec_push(&finder->rebuild->channels, (Channel){from, to, NO_TIME, 0});
    }
    return channel;
}

/* Adds a signal at the release and an await before the step. The step's thread counts as blocked
 * from its last activity up to `active_by_ns`, if that activity came before the release. It wakes
 * just after the release, and the time from then to the step is its own work. */
static void add_edge(ThreadWaitFinder *finder, Release release, const HostStep *step,
                     int64_t active_by_ns) {
    bool is_earlier = release.at_ns < step->at_ns ||
                      (release.at_ns == step->at_ns && (int64_t)release.order + 1 < step->order);
    if (release.thread == NONE || release.thread == step->thread || !is_earlier) {
        return;
    }
    uint32_t index = find_channel(finder, release.thread, step->thread);
    Channel *channel = &finder->rebuild->channels.items[index];
    if (release.at_ns < channel->last_signal_ns ||
        (release.at_ns == channel->last_signal_ns && release.order <= channel->last_order)) {
        return; /* an earlier edge implies this one */
    }
    channel->last_signal_ns = release.at_ns;
    channel->last_order = release.order;
    int64_t from_ns = max64(last_active_ns(finder, step->thread, active_by_ns),
                            finder->threads[step->thread].last_step_ns);
    int64_t woken_ns = release.at_ns + max64(finder->rebuild->fitted[FIT_THREAD_WAKEUP], 1);
    int64_t at_ns = from_ns > release.at_ns ? step->at_ns : min64(woken_ns, step->at_ns);
    HostStep signal = host_step(STEP_SIGNAL, release.thread, release.at_ns, release.order);
    HostStep await = host_step(STEP_AWAIT, step->thread, at_ns, step->order - 1);
    signal.subject = await.subject = index;
    await.waited_ns = from_ns > release.at_ns ? 0 : at_ns - from_ns;
    vec_push(&finder->edges, signal);
    vec_push(&finder->edges, await);
}

void follow_release(ThreadWaitFinder *finder, Release release, const HostStep *step) {
    add_edge(finder, release, step, step->at_ns - 1);
}

/* If another thread fed this queue or stream last, the step depends on that thread's last activity.
 * The step's own thread may run untraced code, or operators that queue nothing, before the step. */
static void follow_last_feeder(ThreadWaitFinder *finder, Release *last_feed, const HostStep *step) {
    if (last_feed->thread != NONE && last_feed->thread != step->thread) {
        bool has_operators =
            finder->rebuild->capture.threads.items[last_feed->thread].marks_ns.count;
        int64_t active_ns =
            has_operators ? last_active_ns(finder, last_feed->thread, step->at_ns - 1) : 0;
        if (has_operators && active_ns > last_feed->at_ns) {
            *last_feed = (Release){last_feed->thread, 0, active_ns};
        }
        add_edge(finder, *last_feed, step, last_feed->at_ns);
    }
    *last_feed = (Release){step->thread, step->order + 1, step->at_ns};
}

static void visit_queue_step(ThreadWaitFinder *finder, HostStep *step) {
    const HostCall *dequeue = &finder->rebuild->capture.calls.items[step->subject];
    ThreadHistory *worker = &finder->threads[dequeue->thread];
    if (worker->queue == NONE) {
        worker->queue = find_channel(finder, NONE, dequeue->thread);
        vec_push(&finder->queue_threads, dequeue->thread);
    }
    if (step->kind == STEP_ENQUEUE) {
        follow_last_feeder(finder, &worker->last_enqueue, step);
        worker->drained_ns = dequeue->end_ns;
    }
    step->kind = step->kind == STEP_ENQUEUE ? STEP_SIGNAL : STEP_AWAIT;
    step->subject = worker->queue;
}

/* A wait on an event that is already complete leaves no task, and so no stream. It is taken to be
 * for the thread's last record, on the next other stream that the thread uses. */
static void place_taskless_wait(ThreadWaitFinder *finder, ThreadHistory *thread, uint32_t index) {
    Rebuild *rebuild = finder->rebuild;
    const CapturedTask *task = &rebuild->capture.tasks.items[index];
    const CapturedTask *record = &rebuild->capture.tasks.items[thread->last_record];
    if (record->stream != task->stream && !row_is_wait(task->type) &&
        finder->streams[task->stream].last_waited != thread->last_record &&
        record->end_ns < task->start_ns && map_get(&rebuild->sources, index) == NONE) {
        map_put(&rebuild->sources, index, thread->last_record);
        thread->has_taskless_wait = false;
    }
}

static void visit_launch(ThreadWaitFinder *finder, const HostStep *step) {
    const CapturedTask *task = &finder->rebuild->capture.tasks.items[step->subject];
    StreamHistory *stream = &finder->streams[task->stream];
    ThreadHistory *thread = &finder->threads[step->thread];
    follow_last_feeder(finder, &stream->last_launch, step);
    stream->last_task = step->subject;
    if (!stream->is_unsynced) {
        stream->is_unsynced = true;
        vec_push(&finder->unsynced, task->stream);
    }
    if (thread->has_taskless_wait) {
        place_taskless_wait(finder, thread, step->subject);
    }
    uint32_t source = map_get(&finder->rebuild->sources, step->subject);
    if (source != NONE) {
        stream->last_waited = source;
        finder->records_due_ns =
            max64(finder->records_due_ns, finder->rebuild->capture.tasks.items[source].submit_ns);
    }
    if (task->type == ROW_RECORD) {
        thread->last_record = step->subject;
        thread->has_taskless_wait = false;
        vec_push(&finder->records, step->subject);
    }
}

static void visit_step(ThreadWaitFinder *finder, HostStep *step) {
    ThreadHistory *thread = &finder->threads[step->thread];
    if (step->kind == STEP_TASKLESS_WAIT) {
        thread->has_taskless_wait = thread->last_record != NONE;
        step->kind = STEP_NONE;
        return;
    }
    if (step->kind == STEP_LAUNCH || step->kind == STEP_COPY) {
        add_edge(finder, thread->after_sync, step, thread->after_sync.at_ns);
        thread->after_sync = NO_RELEASE;
    }
    if (step->kind == STEP_LAUNCH) {
        visit_launch(finder, step);
    } else if (step->kind == STEP_ENQUEUE || step->kind == STEP_DEQUEUE) {
        visit_queue_step(finder, step);
    } else if (step->kind != STEP_COPY) {
        resolve_sync(finder, step);
    } else if (!finder->has_begun) {
        step->kind = STEP_NONE; /* the program's setup, often seconds before its first task */
    }
    if (step->kind != STEP_NONE) {
        finder->has_begun = true;
        thread->last_step_ns = max64(thread->last_step_ns, step->at_ns + step->length_ns);
    }
}

static ThreadWaitFinder finder_make(Rebuild *rebuild) {
    const Capture *capture = &rebuild->capture;
    ThreadWaitFinder finder = {.rebuild = rebuild,
                               .threads = NEW_ARRAY(ThreadHistory, capture->threads.count),
                               .streams = NEW_ARRAY(StreamHistory, capture->streams.count),
                               .records_due_ns = NO_TIME,
                               .last_synced = NONE};
    vec_each (i, &capture->threads) {
        finder.threads[i] = (ThreadHistory){.last_step_ns = -TIME_LIMIT_NS,
                                            .last_record = NONE,
                                            .after_sync = NO_RELEASE,
                                            .queue = NONE,
                                            .last_enqueue = NO_RELEASE};
    }
    vec_each (i, &capture->streams) {
        finder.streams[i] =
            (StreamHistory){.last_task = NONE, .last_waited = NONE, .last_launch = NO_RELEASE};
    }
    return finder;
}

void connect_host_steps(Rebuild *rebuild) {
    ThreadWaitFinder finder = finder_make(rebuild);
    uint32_t kept = 0;
    vec_each (i, &rebuild->steps) {
        HostStep step = rebuild->steps.items[i];
        visit_step(&finder, &step);
        if (step.kind != STEP_NONE) {
            rebuild->steps.items[kept++] = step;
        }
    }
    rebuild->steps.count = kept;
    fit_sync_wakeup(&finder);
    vec_each (i, &finder.edges) {
        vec_push(&rebuild->steps, finder.edges.items[i]);
    }
    sort_host_steps(rebuild);
    free(finder.threads);
    free(finder.streams);
    vec_free(&finder.queue_threads);
    map_free(&finder.channels);
    vec_free(&finder.edges);
    vec_free(&finder.unsynced);
    vec_free(&finder.records);
    vec_free(&finder.idle_syncs_ns);
    vec_free(&finder.wakeup_limits_ns);
}
