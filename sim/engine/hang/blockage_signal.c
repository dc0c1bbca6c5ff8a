/* Why a stream's wait does not pass: its record is still to come, was lost, or never comes. */
#include "sim/engine/core/signals.h"
#include "sim/engine/hang/blockage.h"

#include <inttypes.h>

typedef struct {
    Inquiry *inquiry;
    Engine *engine;
    const Stream *stream;
    const QueueEntry *wait;
    const Signal *signal;
    CallOp op;
    Blockage *blockage;
} Question;

static bool is_counting(const Question *question) {
    return question->op == OP_COUNT_WAIT || question->op == OP_VALUE_WAIT;
}

static const char *verb_of(const Question *question) {
    return is_counting(question) ? "changes" : "records";
}

static const char *what_is_awaited(const Question *question) {
    static const char *const conditions[] = {"be at least",
                                             "equal",
                                             "be below",
                                             "be above",
                                             "have every bit of",
                                             "have a bit of",
                                             "lack a bit that is clear in"};
    Engine *engine = question->engine;
    const char *object = object_phrase(engine, question->signal->object);
    if (question->signal->edge_kind == EDGE_GRAPH) {
        return phrase(engine, "%s to %s", object,
                      question->wait->flags & ENTRY_AWAITS_RUN ? "end" : "start it");
    }
    if (!is_counting(question)) {
        return object;
    }
    return phrase(engine, "%s to %s %" PRId64 " (it is %" PRId64 ")", object,
                  conditions[min64(question->wait->mode, CONDITION_NOR)], question->wait->operand,
                  question->signal->value);
}

/* A plain or Ex event's signal, or a graph's, has one record; calling another would not help. */
static bool takes_later_records(const Question *question) {
    const Signal *signal = question->signal;
    const ObjectState *owner = object_at(question->engine, signal->object);
    if (signal->edge_kind != EDGE_EVENT) {
        return signal->edge_kind != EDGE_GRAPH;
    }
    return owner->life == LIFE_ALIVE && owner->event.signal == question->wait->signal &&
           (signal->is_reused || signal->inferred || owner->event.is_promised);
}

static void name_producer(const Question *question, const Producer *producer) {
    Engine *engine = question->engine;
    Blockage *blockage = question->blockage;
    const char *who = actor_phrase(engine, producer->actor);
    const char *line = line_phrase(engine, producer->call);
    blockage->holder = producer->actor;
    if (question->signal->edge_kind != EDGE_GRAPH) {
        blockage->help_place = place_of(engine, producer->call);
    }
    if (question->signal->edge_kind == EDGE_GRAPH) {
        blockage->sentence = phrase(engine, "%s, which is up to %s", blockage->sentence, who);
    } else if (producer->task == NONE) {
        blockage->sentence = phrase(engine, "%s, which %s %s only later%s", blockage->sentence, who,
                                    verb_of(question), line);
        blockage->blame = BLAME_ORDER;
        blockage->help = phrase(engine, "issue that %s%s before %s blocks",
                                call_phrase(engine, producer->call), line, who);
    } else if (producer->actor.index == question->stream->id) {
        blockage->sentence =
            phrase(engine, "%s, whose record%s is behind this wait in the same stream",
                   blockage->sentence, line);
        blockage->blame = BLAME_ORDER;
        blockage->help = "a stream runs in order: record before the wait, or on another stream";
    } else {
        blockage->sentence =
            phrase(engine,
                   takes_later_records(question) ? "%s, whose record%s is queued on %s"
                                                 : "%s, bound to the record%s queued on %s",
                   blockage->sentence, line, who);
        blockage->blame = takes_later_records(question) ? BLAME_GENERAL : BLAME_NONE;
        blockage->help = "each record on the cycle is queued behind a wait: move one of them in "
                         "front of its wait";
    }
}

static void note_task(const Question *question, Finding *finding, TaskId task, const char *did) {
    Engine *engine = question->engine;
    const char *when =
        !engine->program->input->has_timings
            ? ""
            : phrase(engine, " at %s", duration_text(task_at(engine, task)->end_ns).text);
    finding_add_note(finding, task_place(engine, task), "%s on %s %s%s", task_phrase(engine, task),
                     task_stream_phrase(engine, task), did, when);
}

static const char *help_for_loss(const Question *question, bool by_reset) {
    const Signal *signal = question->signal;
    if (!by_reset) {
        return signal->overwritten != NONE
                   ? "a notify holds one record at a time: let each wait pass before the next "
                     "record, or use a notify for each"
                   : "one record releases one wait: record once for each wait";
    }
    if (!takes_later_records(question)) {
        return "a plain event needs no reset: leave it out, or record again before the wait";
    }
    if (signal->overwritten != NONE || signal->passed_by == NONE) {
        return "order each record after the previous reset, with a sync or a second event, or use "
               "one event for each step";
    }
    return "reset only after every waiter has passed, and record again before the next wait; or "
           "use an 'ex' event, which needs no reset";
}

static void report_loss(const Question *question) {
    Engine *engine = question->engine;
    const Signal *signal = question->signal;
    bool by_reset = task_at(engine, signal->cleared_by)->kind == TASK_RESET;
    const char *message = phrase(
        engine, "%s waits for %s, but %s", stream_phrase(engine, question->stream->id),
        question->blockage->what,
        by_reset ? "a reset has erased its record" : "an earlier wait has consumed its record");
    Finding *finding =
        blockage_add_verdict(question->inquiry, question->blockage, FINDING_LOST_RECORD, message);
    if (signal->overwritten != NONE) {
        note_task(question, finding, signal->overwritten, "ran");
        note_task(question, finding, signal->set_by,
                  "found the flag still set, so the two count as one; it ran");
    } else {
        note_task(question, finding, signal->set_by,
                  takes_later_records(question) ? "ran"
                                                : "is the one that this wait is bound to; it ran");
    }
    if (by_reset && signal->passed_by != NONE) {
        note_task(question, finding, signal->passed_by, "passed");
    }
    note_task(question, finding, signal->cleared_by, by_reset ? "erased it" : "consumed it");
    finding_set_help(finding, "%s", help_for_loss(question, by_reset));
    if (by_reset) {
        finding_set_help_place(finding, task_place(engine, signal->cleared_by));
    }
}

static bool was_cleared(const Signal *signal) {
    return signal->set_by != NONE && signal->cleared_by != NONE;
}

/* Whether a record was lost before any wait used it. */
static bool was_never_used(const Question *question) {
    const Signal *signal = question->signal;
    return was_cleared(signal) && !is_counting(question) &&
           (signal->overwritten != NONE || signal->passed_by == NONE ||
            (signal->reset_last && question->wait->task < signal->cleared_by &&
             question->wait->link == signal->set_by));
}

typedef struct {
    TaskId dropped;      /* a record of the object that never ran */
    TaskId held_briefly; /* an update that would have let the wait pass */
    TaskId unawaited;    /* a record of another object that nothing waits for */
} SignalHistory;

static SignalHistory read_history(const Question *question) {
    Engine *engine = question->engine;
    SignalHistory history = {NONE, NONE, NONE};
    Map awaited = {0};
    vec_each (i, &engine->program->calls) {
        const Call *call = call_at(engine, i);
        if (call->object && call_task_kind(call) != TASK_RECORD && call->op != OP_CREATE_EVENT &&
            call->op != OP_DESTROY_EVENT) {
            map_put(&awaited, call->object, 0);
        }
    }
    Signal replayed = {0};
    vec_each (i, &engine->schedule.tasks) {
        const Task *task = task_at(engine, i);
        const Call *call = call_at(engine, task->call);
        if (task->kind != TASK_RECORD || !call->object ||
            stream_at(engine, task->stream)->rank != question->stream->rank) {
            continue;
        }
        if (call->object != question->signal->object) {
            history.unawaited = map_get(&awaited, call->object) == NONE ? i : history.unawaited;
        } else if (task->state == TASK_DROPPED) {
            history.dropped = i;
        } else if (is_counting(question) && task->state == TASK_DONE &&
                   detail_at(engine, task->call)->from_offset ==
                       detail_at(engine, question->wait->call)->from_offset) {
            replayed.value = signal_updated(
                &replayed,
                call->op == OP_VALUE_WRITE ? UPDATE_SET : detail_at(engine, task->call)->mode,
                detail_at(engine, task->call)->amount);
            history.held_briefly =
                signal_satisfies(&replayed, question->wait) ? i : history.held_briefly;
        }
    }
    map_free(&awaited);
    return history;
}

/* A record of the signal that is stored for a graph, or NONE. */
static CallId find_stored_record(const Question *question) {
    vec_each (i, &question->engine->streams) {
        const Entries *stored = &stream_at(question->engine, i)->storage.stored;
        vec_each (e, stored) {
            const Call *call = call_at(question->engine, stored->items[e].call);
            if (call->object == question->signal->object && call_task_kind(call) == TASK_RECORD) {
                return stored->items[e].call;
            }
        }
    }
    return NONE;
}

static void report_brief(const Question *question, TaskId held_briefly) {
    Finding *finding =
        blockage_add_verdict(question->inquiry, question->blockage, FINDING_LOST_RECORD,
                             phrase(question->engine, "%s, which held only before the wait came",
                                    question->blockage->sentence));
    note_task(question, finding, held_briefly, "met the condition");
    note_task(question, finding,
              question->signal->value || question->signal->cleared_by == NONE
                  ? question->signal->set_by
                  : question->signal->cleared_by,
              "changed it again");
    finding_set_help(finding, "wait for 'at least' on a value that only grows, or change it again "
                              "only after the wait has passed");
}

static void report_missing(const Question *question, SignalHistory history) {
    Engine *engine = question->engine;
    Blockage *blockage = question->blockage;
    const char *why =
        blockage_nobody_phrase(question->inquiry, is_counting(question) ? "satisfies" : "records");
    if (history.dropped != NONE || question->signal->edge_kind == EDGE_GRAPH) {
        why = history.dropped != NONE ? "its record was dropped"
                                      : "the task that it needs was dropped";
    }
    Finding *finding = blockage_add_verdict(question->inquiry, blockage, FINDING_MISSING_RECORD,
                                            phrase(engine, "%s, but %s", blockage->sentence, why));
    CallId stored = find_stored_record(question);
    if (history.dropped != NONE) {
        const Stream *producer = stream_at(engine, task_at(engine, history.dropped)->stream);
        finding_add_note(finding, task_place(engine, history.dropped),
                         "the record was queued on %s", stream_phrase(engine, producer->id));
        finding_add_note(
            finding, place_of(engine, producer->halted_by), "this %s that stream's work",
            call_at(engine, producer->halted_by)->op == OP_LAUNCH ? "task failed, which ended"
                                                                  : "call ended");
        finding_set_help(finding, "a dropped record never fires: abort the waiting streams too, or "
                                  "give the wait a timeout");
    } else if (stored != NONE) {
        finding_add_note(finding, place_of(engine, stored),
                         "this record is stored in a graph, and runs only when that is executed");
        finding_set_help(finding, "execute that graph, once for each wait");
    } else if (history.unawaited != NONE && !is_counting(question)) {
        const char *other = object_phrase(
            engine, call_at(engine, task_at(engine, history.unawaited)->call)->object);
        finding_add_note(finding, task_place(engine, history.unawaited),
                         "%s is recorded here, and nothing waits for it", other);
        finding_set_help(finding,
                         "if that record was meant for %s, change it; otherwise add a record, or "
                         "remove the wait",
                         blockage->what);
        finding_set_help_place(finding, task_place(engine, history.unawaited));
    } else {
        finding_set_help(finding, "%s",
                         question->inquiry->future_is_unknown
                             ? "find the code that should record it, and why it was not reached"
                             : "add the record, or remove the wait; a timeout on the wait turns "
                               "the hang into an error");
    }
}

static void report_unreleased(const Question *question) {
    /* Reading the history takes a pass over the run, so only the first few verdicts get it. */
    enum { VERDICTS_WITH_HISTORY = 32 };
    SignalHistory history = question->inquiry->verdicts.count < VERDICTS_WITH_HISTORY
                                ? read_history(question)
                                : (SignalHistory){NONE, NONE, NONE};
    if (history.held_briefly != NONE && question->signal->set_by != NONE) {
        report_brief(question, history.held_briefly);
    } else if (history.dropped == NONE && was_cleared(question->signal) && !is_counting(question)) {
        report_loss(question);
    } else {
        report_missing(question, history);
    }
}

void blockage_of_signal(Inquiry *inquiry, const Stream *stream, Blockage *blockage) {
    Engine *engine = inquiry->engine;
    const QueueEntry *wait = head_entry(stream);
    const Signal *signal = signal_at(engine, wait->signal);
    Question question = {inquiry, engine, stream, wait, signal, call_at(engine, wait->call)->op,
                         blockage};
    blockage->what = what_is_awaited(&question);
    blockage->sentence =
        phrase(engine, "%s waits for %s", stream_phrase(engine, stream->id), blockage->what);
    const Producer *producer = producers_find(&inquiry->producers, BY_SIGNAL, wait->signal);
    if (!producer && takes_later_records(&question)) {
        producer = producers_find(&inquiry->producers, BY_OBJECT, signal->object);
    }
    if (producer) {
        name_producer(&question, producer);
        if (was_never_used(&question)) {
            report_loss(&question);
            blockage->blame = BLAME_SURPRISE;
            blockage->help = "this follows from the lost record above; mend that first";
        }
    } else if (signal->first_waiter != stream->id && !is_counting(&question)) {
        blockage->same_as = (Actor){false, signal->first_waiter};
    } else {
        report_unreleased(&question);
    }
}
