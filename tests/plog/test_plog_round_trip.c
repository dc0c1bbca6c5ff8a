/* Random programs are run, logged as the runtime would log them, and read back. */
#include "sim/engine/engine.h"
#include "tests/kit/log_writer.h"
#include "tests/support/inline_scenario.h"
#include "tests/support/support.h"
#include "traces/input.h"

enum { STREAMS = 4, LINKS = 10, SLOTS = 40, SEEDS = 1500, TASK_IDS = 1 << 16 };

typedef struct {
    uint64_t seed;
    Text declarations;
    Text slots[SLOTS]; /* the calls, by their place in the program */
} Maker;

static uint32_t pick(Maker *maker, uint32_t bound) { return random_below(&maker->seed, bound); }

static void put(Maker *maker, uint32_t slot, const char *call, uint32_t link, uint32_t stream) {
    text_printf(&maker->slots[slot], "%s: {%s: l%u, stream: s%u}, ", call,
                *call == 'n' ? "notify" : "event", link, stream);
}

/* One record and one wait on an event of their own, so that timing cannot change the verdict. */
static void add_link(Maker *maker, uint32_t link) {
    uint32_t from = pick(maker, STREAMS);
    uint32_t to = (from + 1 + pick(maker, STREAMS - 1)) % STREAMS;
    uint32_t first = pick(maker, SLOTS - 3);
    uint32_t second = first + 1 + pick(maker, 3);
    uint32_t form = pick(maker, 40);
    bool is_ex = form >= 24;
    bool is_notify = form >= 16 && !is_ex;
    bool waits_first = !is_ex && form % 2;
    text_printf(&maker->declarations,
                is_notify ? "create_notify: l%u, " : "create_event: {event: l%u, kind: %s}, ", link,
                is_ex ? "ex" : "flag");
    if (form != 1) {
        put(maker, waits_first ? second : first, is_notify ? "notify_record" : "record", link,
            from);
    }
    if (form == 0) {
        put(maker, first, "reset", link, from);
        text_printf(&maker->slots[first], "sync_stream: s%u, ", from);
    }
    put(maker, waits_first ? first : second, is_notify ? "notify_wait" : "wait", link, to);
}

/* Any use of two flag events and a notify, where the verdict does depend on timing. */
static void add_wild_calls(Maker *maker) {
    static const char *const calls[] = {"record",        "record",        "record",
                                        "wait",          "wait",          "reset",
                                        "notify_record", "notify_record", "notify_wait"};
    text_add(&maker->declarations, "create_event: {event: l0, kind: flag}, create_event: {event: "
                                   "l1, kind: flag}, create_notify: l2, ");
    for (int i = 0; i < 2 * LINKS; i++) {
        const char *call = calls[pick(maker, COUNT_OF(calls))];
        uint32_t slot = pick(maker, SLOTS);
        uint32_t link = *call == 'n' ? 2 : pick(maker, 2);
        put(maker, slot, call, link, pick(maker, STREAMS));
    }
}

static Program *random_program(uint64_t seed, bool wild) {
    Maker maker = {seed};
    for (uint32_t link = 0; !wild && link < LINKS; link++) {
        add_link(&maker, link);
    }
    if (wild) {
        add_wild_calls(&maker);
    }
    Text *yaml = &maker.declarations;
    for (int slot = 0; slot < SLOTS; slot++) {
        uint32_t stream = pick(&maker, STREAMS);
        text_add(yaml, text_string(&maker.slots[slot]));
        text_printf(yaml,
                    pick(&maker, 6) ? "launch: {stream: s%u, duration: %uus}, "
                                    : "sync_stream: s%u, work: %uus, ",
                    stream, 1 + pick(&maker, 50));
        text_free(&maker.slots[slot]);
    }
    Program *program =
        program_from_yaml(kept_printf("streams: [s0, s1, s2, s3]\nthreads: {main: [%s sync_stream: "
                                      "s0, sync_stream: s1, sync_stream: s2, sync_stream: s3]}",
                                      text_string(yaml)));
    text_free(yaml);
    return program;
}

typedef struct {
    const Program *program;
    LogWriter log;
    bool pools_ids;
    uint32_t next_task_ids[STREAMS + 1]; /* by the stream's Ref */
    Ids task_ids, ended;
    CallId last_sent;
    uint32_t ids[STREAMS + LINKS + 2],
        uses_left[STREAMS + LINKS + 2]; /* by Ref; an id of 0 is none */
    bool id_is_taken[LINKS + 1];
} Logger;

static Act act_of(const Call *call) {
    static const Act acts[OP_COUNT] = {[OP_RECORD] = ACT_RECORD,
                                       [OP_WAIT] = ACT_WAIT,
                                       [OP_RESET] = ACT_RESET,
                                       [OP_NOTIFY_RECORD] = ACT_NOTIFY_RECORD,
                                       [OP_NOTIFY_WAIT] = ACT_NOTIFY_WAIT};
    return acts[call->op];
}

static bool is_recorded(const Program *program, Ref object) {
    const Ids *calls = &program->blocks.items[program->threads.items[0].body].calls;
    vec_each (i, calls) {
        const Call *call = &program->calls.items[calls->items[i]];
        if (call->op == OP_RECORD && call->object == object) {
            return true;
        }
    }
    return false;
}

/* An event takes the lowest free id, and gives it back once its record and its wait are done. */
static void log_sending(Logger *logger, const Call *call) {
    uint32_t *id = &logger->ids[call->object];
    if (call->object && !is_recorded(logger->program, call->object)) {
        /* With a used id, a log cannot always tell a missing record from an old or a lost one. */
        *id = LINKS + call->object;
    } else if (call->object && !*id) {
        for (*id = 1; logger->id_is_taken[*id];) {
            ++*id;
        }
        logger->id_is_taken[*id] = true;
        logger->uses_left[call->object] = 2;
    }
    uint32_t task_id = logger->next_task_ids[call->stream]++ % TASK_IDS;
    vec_push(&logger->task_ids, task_id);
    log_add_sent(&logger->log, act_of(call), call->stream, task_id, *id);
}

static void use_id(Logger *logger, const Call *call) {
    if (logger->pools_ids && (call->op == OP_RECORD || call->op == OP_WAIT) &&
        --logger->uses_left[call->object] == 0) {
        logger->id_is_taken[logger->ids[call->object]] = false;
    }
}

/* The host learns what has ended only when a sync returns. */
static void log_reclaimed(Logger *logger, const Schedule *schedule) {
    vec_each (i, &logger->ended) {
        const Call *call =
            task_call(logger->program, &schedule->tasks.items[logger->ended.items[i]]);
        log_add_done(&logger->log, act_of(call), call->stream,
                     logger->task_ids.items[logger->ended.items[i]], logger->ids[call->object]);
        use_id(logger, call);
    }
    logger->ended.count = 0;
}

static void observe(void *observer, const Engine *engine, const Happening *happening) {
    Logger *logger = observer;
    if (happening->call == NONE) {
        return;
    }
    const Call *call = &logger->program->calls.items[happening->call];
    if (happening->kind == HAPPENED_TASK_SUBMITTED) {
        log_sending(logger, call);
        logger->last_sent = happening->call;
    } else if (happening->kind == HAPPENED_TASK_ENDED) {
        vec_push(&logger->ended, happening->task);
    } else if (happening->kind == HAPPENED_CALL_SETTLED && call->op == OP_WAIT &&
               logger->last_sent != happening->call) {
        log_add(&logger->log, "INFO", "WaitSendCheck",
                "record has been execute, wait return suc, device_id=0, event_id=%u, stream_id=%u, "
                "task_id=0",
                logger->ids[call->object], call->stream);
        use_id(logger, call);
    } else if (happening->kind == HAPPENED_CALL_BEGAN && call->op == OP_SYNC_STREAM) {
        log_add_sync_entry(&logger->log, call->stream);
    } else if (happening->kind == HAPPENED_CALL_SETTLED && call->op == OP_SYNC_STREAM) {
        log_reclaimed(logger, engine_schedule(engine));
        log_add_sync_exit(&logger->log, call->stream);
    }
}

/* Drops the calls that were never reached, since no log can show them. */
static void cut_at_hang(Program *program) {
    const Schedule *schedule = simulate_program(program);
    Block *body = &program->blocks.items[program->threads.items[0].body];
    body->calls.count = ids_find(&body->calls, vec_last(&schedule->calls)->call) + 1;
    body->open = schedule->deadlocked;
}

/* Runs the program into `original`, and returns its log's path. Task ids wrap soon after the start.
 */
static const char *run_and_log(const Program *program, bool pools_ids, Schedule *original) {
    Logger logger = {program, {.pid = 812, .thread = 830}, pools_ids};
    for (int stream = 0; stream <= STREAMS; stream++) {
        logger.next_task_ids[stream] = TASK_IDS - 5;
    }
    log_add(&logger.log, "INFO", "aclInit", "start");
    Error error;
    cr_assert(simulate(program, (EngineOptions){.observe = observe, .observer = &logger}, original,
                       &error));
    const char *path = scratch_write("plog-812_1.log", text_string(&logger.log.text));
    text_free(&logger.log.text);
    vec_free(&logger.task_ids);
    vec_free(&logger.ended);
    return path;
}

/* The edges into tasks that ran, in an order that does not depend on timing. */
static const char *edges_text(const Schedule *schedule) {
    Text text = {0};
    vec_each (to, &schedule->tasks) {
        vec_each (i, &schedule->edges) {
            const Edge *edge = &schedule->edges.items[i];
            if (edge->to == to && schedule->tasks.items[to].state == TASK_DONE) {
                text_printf(&text, "%u>%u ", edge->from, to);
            }
        }
    }
    return kept_text(&text);
}

static uint32_t error_kinds(const Schedule *schedule) {
    uint32_t kinds = 0;
    vec_each (i, &schedule->findings) {
        FindingKind kind = schedule->findings.items[i].kind;
        kinds |= (uint32_t)(finding_severity(kind) == SEVERITY_ERROR) << kind;
    }
    return kinds;
}

typedef struct {
    Schedule original;
    Program read;
    const Schedule *replayed;
    const char *log;
} Trip;

static Trip trip_take(uint64_t seed, bool wild) {
    Program *program = random_program(seed, wild);
    cut_at_hang(program);
    Trip trip = {0};
    Error error;
    trip.log = run_and_log(program, !wild, &trip.original);
    cr_assert(input_load(&(InputRequest){&trip.log, 1}, &trip.read, &error), "%s", error.message);
    trip.replayed = simulate_program(&trip.read);
    cr_assert(trip.replayed->tasks.count == trip.original.tasks.count, "seed %d", (int)seed);
    return trip;
}

static void trip_free(Trip *trip) {
    schedule_free(&trip->original);
    program_free(&trip->read);
}

Test(plog_round_trip, keeps_dependencies_and_verdicts) {
    uint32_t kinds_seen = 0;
    int healthy = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        Trip trip = trip_take(seed, false);
        cr_expect(error_kinds(trip.replayed) == error_kinds(&trip.original),
                  "seed %d:\n%s\nread back:\n%s", (int)seed, findings_text(&trip.original.findings),
                  findings_text(&trip.replayed->findings));
        cr_expect(string_equal(edges_text(trip.replayed), edges_text(&trip.original)),
                  "seed %d: %s\nread back: %s", (int)seed, edges_text(&trip.original),
                  edges_text(trip.replayed));
        kinds_seen |= error_kinds(&trip.original);
        healthy += !trip.original.deadlocked;
        trip_free(&trip);
    }
    expect_equal(kinds_seen,
                 1 << FINDING_DEADLOCK | 1 << FINDING_MISSING_RECORD | 1 << FINDING_LOST_RECORD);
    cr_expect(healthy > SEEDS / 10);
}

Test(plog_round_trip, never_finds_a_hang_in_a_run_that_ended) {
    int healthy = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        Trip trip = trip_take(seed, true);
        const Findings *findings = &trip.replayed->findings;
        cr_expect(trip.original.deadlocked ? findings->count : !findings->count, "seed %d:\n%s",
                  (int)seed, findings_text(findings));
        healthy += !trip.original.deadlocked;
        trip_free(&trip);
    }
    cr_expect(healthy > SEEDS / 10);
}
