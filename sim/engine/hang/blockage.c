#include "sim/engine/hang/blockage.h"

#include "sim/engine/resources/resources.h"

#include <inttypes.h>

static const char *const HOST_FUNCS_SHARE_A_THREAD =
    "one thread runs all of a context's host functions in turn, so none may wait for "
    "another; subscribe a thread of its own to each stream";

static Blockage blockage_make(CallId call, TaskId task) {
    return (Blockage){.is_blocked = true,
                      .holder = NOBODY,
                      .same_as = NOBODY,
                      .call = call,
                      .task = task,
                      .verdict = NONE};
}

Finding *blockage_add_verdict(Inquiry *inquiry, Blockage *blockage, FindingKind kind,
                              const char *message) {
    blockage->verdict = inquiry->verdicts.count;
    return findings_add(&inquiry->verdicts, kind, 0, place_of(inquiry->engine, blockage->call),
                        "%s", message);
}

const char *blockage_nobody_phrase(Inquiry *inquiry, const char *verb) {
    return phrase(inquiry->engine,
                  inquiry->future_is_unknown ? "nothing %s it before the input ends"
                                             : "nothing ever %s it",
                  verb);
}

static void blame(Blockage *blockage, Blame level, const char *help) {
    blockage->blame = level;
    blockage->help = help;
}

static void never_released(Inquiry *inquiry, Blockage *blockage, const char *why,
                           const char *help) {
    Finding *finding =
        blockage_add_verdict(inquiry, blockage, FINDING_MISSING_RECORD,
                             phrase(inquiry->engine, "%s, %s", blockage->sentence, why));
    finding_set_help(finding, "%s", help);
}

static void of_resources(Engine *engine, const Stream *stream, Blockage *blockage) {
    Ids holders = {0};
    blockage->what = resources_lacking(engine, stream, &holders);
    blockage->holder = (Actor){false, holders.count ? holders.items[0] : stream->id};
    blockage->sentence = phrase(
        engine, "%s needs %s for %s; %s on %s holds the rest%s", stream_phrase(engine, stream->id),
        blockage->what, task_phrase(engine, blockage->task),
        task_phrase(engine, head_entry(stream_at(engine, blockage->holder.index))->task),
        stream_phrase(engine, blockage->holder.index), holders.count > 1 ? ", with others" : "");
    blockage->help_place =
        place_of(engine, head_entry(stream_at(engine, blockage->holder.index))->call);
    blame(blockage, BLAME_SURPRISE,
          "a collective keeps its cores while it waits for peers: start collectives in the same "
          "order on every rank, by one stream or an event, or give them fewer cores");
    vec_free(&holders);
}

static bool is_running_callback(const Thread *thread, TaskId task) {
    vec_each (i, &thread->frames) {
        if (thread->frames.items[i].callback == task) {
            return true;
        }
    }
    return false;
}

static void of_callback(Inquiry *inquiry, const Stream *stream, Blockage *blockage) {
    Engine *engine = inquiry->engine;
    const Thread *runner = thread_at(engine, head_entry(stream)->link);
    bool running = is_running_callback(runner, blockage->task);
    blockage->what = task_phrase(engine, blockage->task);
    blockage->sentence = phrase(
        engine, "%s waits for %s to %s %s", stream_phrase(engine, stream->id),
        thread_phrase(engine, runner->id), running ? "return from" : "start", blockage->what);
    if (runner->phase == THREAD_DONE) {
        never_released(inquiry, blockage, "but that thread has ended",
                       "keep the subscribed thread in process_report until the stream is drained "
                       "and unsubscribed");
        return;
    }
    blockage->holder = (Actor){true, runner->id};
    if (running) {
        blame(blockage, BLAME_ORDER,
              "a callback holds its stream: it must not sync, submit work or wait for a thread "
              "that does");
    } else if (runner->is_internal) {
        blame(blockage, BLAME_SURPRISE, HOST_FUNCS_SHARE_A_THREAD);
    } else {
        blame(blockage, BLAME_SURPRISE,
              "callbacks run only inside the subscribed thread's process_report: give that job to "
              "a thread that does nothing else");
    }
}

Blockage stream_blockage(Inquiry *inquiry, const Stream *stream) {
    Engine *engine = inquiry->engine;
    if (stream->phase == STREAM_IDLE || stream->phase == STREAM_ARRIVING ||
        stream->phase == STREAM_RUNNING) {
        return (Blockage){0};
    }
    Blockage blockage = blockage_make(head_entry(stream)->call, head_entry(stream)->task);
    if (stream->phase == STREAM_AWAITS_SIGNAL) {
        blockage_of_signal(inquiry, stream, &blockage);
    } else if (stream->phase == STREAM_AWAITS_PEERS &&
               op_is_point_to_point(call_at(engine, blockage.call)->op)) {
        blockage_of_transfer(inquiry, stream, &blockage);
    } else if (stream->phase == STREAM_AWAITS_PEERS) {
        blockage_of_peers(inquiry, stream, &blockage);
    } else if (stream->phase == STREAM_AWAITS_RESOURCES) {
        of_resources(engine, stream, &blockage);
    } else if (stream->phase == STREAM_AWAITS_CALLBACK) {
        of_callback(inquiry, stream, &blockage);
    } else if (stream->phase == STREAM_ENDLESS) {
        blockage.what = task_phrase(engine, blockage.task);
        blockage.sentence =
            phrase(engine, "%s runs %s", stream_phrase(engine, stream->id), blockage.what);
        never_released(inquiry, &blockage, "which never ends",
                       "set an op timeout, so that it fails with an error instead");
    } else {
        blockage.call = stream->halted_by;
        blockage.what = "a restart";
        blockage.sentence = phrase(engine, "%s is stopped", stream_phrase(engine, stream->id));
        never_released(
            inquiry, &blockage, "and keeps its queue for ever",
            "abort the stream, or destroy it by force, before anything waits for its tasks");
    }
    return blockage;
}

static void of_stream(Engine *engine, const Thread *thread, Blockage *blockage) {
    blockage->holder = (Actor){false, thread->awaited};
    blockage->what = stream_phrase(engine, thread->awaited);
    CallOp op = thread->call.op;
    if (thread->awaits == AWAITS_SLOT) {
        blockage->what = phrase(engine, "a slot in the queue of %s, which is full at %" PRId64,
                                blockage->what, stream_at(engine, thread->awaited)->slots);
        blame(blockage, BLAME_SURPRISE,
              "a full queue blocks the host: issue the record before queuing this much behind its "
              "wait, or issue it from another thread");
    } else if (op == OP_COPY_ASYNC) {
        blockage->what =
            phrase(engine, "%s to drain, since the host memory is pageable", blockage->what);
        blockage->help_place = place_of(engine, blockage->call);
        blame(blockage, BLAME_SURPRISE,
              "allocate the host buffer pinned (aclrtMallocHost); only then is the copy queued");
    } else if (op == OP_SYNC_EVENT || op == OP_POLL_EVENT) {
        blockage->what =
            phrase(engine, "%s%s on %s", task_phrase(engine, thread->sync.points.items[0].task),
                   line_phrase(engine, task_at(engine, thread->sync.points.items[0].task)->call),
                   blockage->what);
    } else if (!op_waits_for_device(op)) {
        blockage->what = phrase(engine, "%s to drain", blockage->what);
        blame(blockage, BLAME_SURPRISE,
              "this call waits for pending work, with no timeout: release the stream first");
    }
}

static void of_later_call(Inquiry *inquiry, Blockage *blockage, const Producer *producer,
                          const char *verb, const char *help) {
    Engine *engine = inquiry->engine;
    if (!producer) {
        never_released(inquiry, blockage,
                       phrase(engine, "but %s", blockage_nobody_phrase(inquiry, verb)), help);
        return;
    }
    blockage->holder = producer->actor;
    blockage->sentence =
        phrase(engine, "%s, which %s %s only later%s", blockage->sentence,
               actor_phrase(engine, producer->actor), verb, line_phrase(engine, producer->call));
    blockage->help_place = place_of(engine, producer->call);
}

static void of_lock(Inquiry *inquiry, const Thread *thread, Blockage *blockage) {
    Engine *engine = inquiry->engine;
    const HostObject *lock = host_object_at(engine, thread->awaited);
    blockage->sentence =
        phrase(engine, "%s, which %s holds%s", blockage->sentence,
               lock->owner == thread->id ? "it already" : thread_phrase(engine, lock->owner),
               line_phrase(engine, lock->taken_by));
    if (thread_at(engine, lock->owner)->phase >= THREAD_RESTING) {
        never_released(inquiry, blockage, "and never unlocks",
                       "unlock it before that thread or callback ends");
        return;
    }
    blockage->holder = (Actor){true, lock->owner};
    blockage->help_place = place_of(engine, lock->taken_by);
    blame(blockage, BLAME_SURPRISE,
          "do not hold a lock across a call that blocks, and take locks in one order everywhere");
}

static void of_callbacks_to_serve(Inquiry *inquiry, const Thread *thread, Blockage *blockage) {
    const Producer *producer = producers_find(&inquiry->producers, BY_CALLBACK, thread->id);
    of_later_call(inquiry, blockage,
                  producer ? producer : producers_find(&inquiry->producers, BY_CALLBACK, NONE),
                  "launches",
                  thread->call.flags & CALL_LOOP
                      ? "unsubscribe its streams before joining it"
                      : "give the call a timeout, and leave the loop when a flag says so");
}

static const char *what_thread_awaits(Engine *engine, const Thread *thread) {
    switch (thread->awaits) {
    case AWAITS_DROPPED_RECORD:
        return task_phrase(engine, thread->sync.points.items[0].task);
    case AWAITS_STREAM_LIST:
        return phrase(engine, "the stream list of %s", context_phrase(engine, thread->awaited));
    case AWAITS_CALLBACK:
        return "a callback";
    default:
        return object_phrase(engine, thread->awaited);
    }
}

Blockage thread_blockage(Inquiry *inquiry, const Thread *thread) {
    Engine *engine = inquiry->engine;
    if (thread->phase != THREAD_BLOCKED) {
        return (Blockage){0};
    }
    Blockage blockage = blockage_make(thread->row.call, NONE);
    if (thread->awaits == AWAITS_STREAM || thread->awaits == AWAITS_SLOT) {
        of_stream(engine, thread, &blockage);
    } else {
        blockage.what = what_thread_awaits(engine, thread);
    }
    blockage.sentence = phrase(engine, "%s waits in %s for %s", thread_phrase(engine, thread->id),
                               call_phrase(engine, thread->row.call), blockage.what);
    const Producer *by_object = producers_find(&inquiry->producers, BY_OBJECT, thread->awaited);
    switch (thread->awaits) {
    case AWAITS_DROPPED_RECORD:
        never_released(inquiry, &blockage,
                       phrase(engine, "which was dropped%s",
                              line_phrase(engine, stream_at(engine, thread->awaited)->halted_by)),
                       "record the event again after the abort");
        break;
    case AWAITS_RECORD_CALL:
        of_later_call(inquiry, &blockage, by_object, "records",
                      "an event that was never recorded stays NOT_READY: record it before polling");
        break;
    case AWAITS_SEMAPHORE:
        of_later_call(inquiry, &blockage, by_object, "signals", "signal it once for each await");
        break;
    case AWAITS_LOCK:
        of_lock(inquiry, thread, &blockage);
        break;
    case AWAITS_THREAD:
        blockage.holder = (Actor){true, host_object_at(engine, thread->awaited)->owner};
        break;
    case AWAITS_STREAM_LIST:
        blockage.holder =
            (Actor){true, context_at(engine, thread->awaited)->syncing_threads.items[0]};
        blockage.sentence = phrase(engine, "%s, which the device sync of %s holds",
                                   blockage.sentence, thread_phrase(engine, blockage.holder.index));
        blame(&blockage, BLAME_SURPRISE,
              "create and destroy streams while no device sync can be going on, or sync single "
              "streams instead");
        break;
    case AWAITS_CALLBACK:
        of_callbacks_to_serve(inquiry, thread, &blockage);
        break;
    default:
        break;
    }
    if (thread->is_internal && blockage.holder.is_thread && blockage.holder.index == thread->id &&
        !blockage.help) {
        blame(&blockage, BLAME_SURPRISE, HOST_FUNCS_SHARE_A_THREAD);
    }
    return blockage;
}
