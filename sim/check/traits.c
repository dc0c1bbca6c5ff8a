#include "sim/check/traits.h"

#include "sim/costing/demand.h"
#include "sim/engine/touches.h"

/* The most cores that one task on a stream claims. */
typedef struct {
    Cores of_collective, of_task;
    bool has_collective;
} Claims;

typedef struct {
    uint32_t threads;
    bool has_callbacks, has_unnamed_streams, changes_process, shares_all;
    uint32_t first_caller; /* that makes a runtime call, plus one */
    bool has_callers;      /* more than one does */
    Cores held;            /* by the largest collective of each stream, together */
    Claims on_default;
    uint32_t collective_streams;
    bool shares_cores;
    bool has_short_stream; /* a task on some named stream may find too few cores */
    int64_t figures[FIGURE_COUNT];
} RankTally;

typedef struct {
    Traits traits;
    RankTally *ranks;
    uint32_t *first_user; /* by Ref: the caller, plus one */
    Claims *on_stream;    /* by Ref */
    uint8_t *event_kinds; /* by Ref: a bit for each EventKind that it is ever created as */
} Surveyor;

static void raise_to(int64_t *own, int64_t wanted, int64_t *sum) {
    *sum += max64(wanted - *own, 0);
    *own = max64(*own, wanted);
}

static void note_cores(Surveyor *surveyor, RankTally *rank, const Call *call) {
    Cores wanted =
        task_cores_held(&(CostedTask){NULL, surveyor->traits.program, rank->figures, call});
    Claims *own = call->stream ? &surveyor->on_stream[call->stream] : &rank->on_default;
    own->of_task =
        (Cores){max64(own->of_task.cube, wanted.cube), max64(own->of_task.vector, wanted.vector),
                max64(own->of_task.ai_cpu, wanted.ai_cpu)};
    if (op_communicates(call->op) && call->object) {
        rank->collective_streams += !own->has_collective;
        own->has_collective = true;
        raise_to(&own->of_collective.cube, wanted.cube, &rank->held.cube);
        raise_to(&own->of_collective.vector, wanted.vector, &rank->held.vector);
        raise_to(&own->of_collective.ai_cpu, wanted.ai_cpu, &rank->held.ai_cpu);
    }
}

static void note_event_use(Surveyor *surveyor, const Call *call) {
    Traits *traits = &surveyor->traits;
    unsigned kinds = surveyor->event_kinds[call->object];
    bool is_flag = kinds & 1U << EVENT_FLAG;
    traits->objects[call->object].is_flag = is_flag;
    if (call->op == OP_RESET) {
        traits->objects[call->object].is_reset = kinds & 1U << EVENT_PLAIN;
        traits->has_close_calls |= traits->objects[call->object].is_reset;
    }
    traits->has_rivalry |= is_flag || call->op == OP_RESET;
    traits->waits_ahead |= is_flag || (kinds & 1U << EVENT_INFERRED) || call->op == OP_RESET ||
                           call->op == OP_POLL_EVENT || (call->flags & CALL_EXTERNAL);
}

static void note_user(Surveyor *surveyor, RankTally *rank, const Call *call, uint32_t caller) {
    Ref named[] = {call->stream, call->object, call_detail(surveyor->traits.program, call)->other};
    for (size_t i = 0; i < COUNT_OF(named); i++) {
        uint32_t *first = &surveyor->first_user[named[i]];
        *first = *first ? *first : caller + 1;
        surveyor->traits.objects[named[i]].is_shared |= *first != caller + 1 || !named[i];
    }
    if (op_purpose(call->op) != PURPOSE_HOST) {
        rank->first_caller = rank->first_caller ? rank->first_caller : caller + 1;
        rank->has_callers |= rank->first_caller != caller + 1;
    }
    rank->changes_process |= op_changes_process(call->op);
    rank->shares_all |= call->op == OP_SYNC_DEVICE || (call->flags & CALL_SYNC_FIRST) ||
                        call->op == OP_EXECUTE_GRAPH || call->op == OP_RUN_GRAPH;
}

static void note_call(Surveyor *surveyor, RankTally *rank, CallId id) {
    Traits *traits = &surveyor->traits;
    const Call *call = &traits->program->calls.items[id];
    const CallDetail *detail = call_detail(traits->program, call);
    bool copies = op_moves_bytes(call->op);
    traits->has_accesses |= detail->access_count || (copies && (call->object || detail->other));
    traits->has_timeouts |= (call->flags & CALL_HAS_TIMEOUT) && detail->timeout_ns > 0;
    note_cores(surveyor, rank, call);
    switch (call->op) {
    case OP_WAIT:
    case OP_RESET:
    case OP_SYNC_EVENT:
    case OP_POLL_EVENT:
        note_event_use(surveyor, call);
        break;
    case OP_ELAPSED:
    case OP_TIMESTAMP:
        traits->objects[call->object].is_timed = traits->objects[detail->other].is_timed = true;
        break;
    case OP_AWAIT:
        traits->objects[call->object].is_uneven |= detail->amount > 1;
        traits->waits_ahead = true;
        break;
    case OP_HOST_FUNC:
    case OP_CALLBACK:
    case OP_NOTIFY_WAIT:
    case OP_COUNT_WAIT:
    case OP_VALUE_WAIT:
    case OP_PROCESS_REPORT:
        rank->has_callbacks |= call->op == OP_HOST_FUNC || call->op == OP_CALLBACK;
        traits->has_rivalry = traits->waits_ahead = true;
        break;
    case OP_LOCK:
    case OP_JOIN:
    case OP_COLLECTIVE:
    case OP_SEND:
    case OP_RECV:
    case OP_BATCH_SEND_RECV:
        traits->waits_ahead = true;
        break;
    case OP_CREATE_STREAM:
        traits->creates_streams = true;
        break;
    case OP_SET_DEVICE:
    case OP_CREATE_CONTEXT:
    case OP_CAPTURE_BEGIN:
        rank->has_unnamed_streams = true;
        break;
    default:
        break;
    }
}

/* Whether the call can end other actors' work early, at any point in that work. */
static bool cuts_work_short(const Program *program, const Call *call, bool may_fail) {
    return call_halts_stream(call) || (call->op == OP_FAILURE_MODE && may_fail &&
                                       call_detail(program, call)->mode == FAILURE_STOP);
}

static void note_uncovered(Traits *traits) {
    const Program *program = traits->program;
    bool may_fail = false;
    vec_each (id, &program->calls) {
        const Call *call = &program->calls.items[id];
        may_fail = may_fail || call_detail(program, call)->fault || (call->flags & CALL_ENDLESS);
    }
    for (CallId id = 0; id < program->calls.count && traits->uncovered == NONE; id++) {
        if (cuts_work_short(program, &program->calls.items[id], may_fail)) {
            traits->uncovered = id;
            traits->has_rivalry = traits->waits_ahead = true;
        }
    }
}

static void note_event_kinds(Surveyor *surveyor) {
    const Program *program = surveyor->traits.program;
    vec_each (ref, &program->objects) {
        const Object *object = &program->objects.items[ref];
        if (object->kind == OBJECT_EVENT && object->declared) {
            surveyor->event_kinds[ref] = (uint8_t)(1U << object->variety);
        }
    }
    vec_each (id, &program->calls) {
        const Call *call = &program->calls.items[id];
        if (call->op == OP_CREATE_EVENT) {
            surveyor->event_kinds[call->object] |=
                (uint8_t)(1U << (call_detail(program, call)->mode & 3));
        }
    }
}

/* A callback may run beside any other, so each counts as a caller of its own. */
static void note_thread(Surveyor *surveyor, const ProgramThread *thread) {
    typedef struct {
        BlockId block;
        uint32_t caller;
    } Visit;
    const Program *program = surveyor->traits.program;
    RankTally *rank = &surveyor->ranks[program->objects.items[thread->object].rank];
    VEC(Visit) visits = {0};
    Map seen = {0};
    rank->threads++;
    vec_push(&visits, (Visit){thread->body, thread->object});
    while (visits.count) {
        Visit visit = vec_pop(&visits);
        const Ids *calls = &program->blocks.items[visit.block].calls;
        vec_each (i, calls) {
            const Call *call = &program->calls.items[calls->items[i]];
            BlockId body = call_detail(program, call)->body;
            note_call(surveyor, rank, calls->items[i]);
            note_user(surveyor, rank, call, visit.caller);
            if (body && map_get(&seen, body) == NONE) {
                map_put(&seen, body, 0);
                vec_push(&visits,
                         (Visit){body, call->op == OP_REPEAT ? visit.caller
                                                             : program->objects.count + body});
            }
        }
    }
    vec_free(&visits);
    map_free(&seen);
}

static bool may_not_fit(const Claims *own, const RankTally *rank) {
    Cores held = rank->held;
    const int64_t *figures = rank->figures;
    return own->of_task.cube + held.cube - own->of_collective.cube > figures[FIGURE_CUBE_CORES] ||
           own->of_task.vector + held.vector - own->of_collective.vector >
               figures[FIGURE_VECTOR_CORES] ||
           held.ai_cpu > figures[FIGURE_AI_CPU_CORES];
}

static bool holds_cores(const RankTally *rank) {
    return rank->held.cube || rank->held.vector || rank->held.ai_cpu;
}

/* Notes the ranks whose card another rank uses too, where one of them holds cores while it waits.
 */
static void note_shared_cards(Surveyor *surveyor) {
    const Program *program = surveyor->traits.program;
    Map users = {0};
    Map holders = {0};
    vec_each (r, &program->ranks) {
        const Rank *rank = &program->ranks.items[r];
        if (rank->has_card) {
            map_put(&users, rank->card, map_get(&users, rank->card) == NONE ? 1 : 2);
        }
        if (rank->has_card && holds_cores(&surveyor->ranks[r])) {
            map_put(&holders, rank->card, r);
        }
    }
    vec_each (r, &program->ranks) {
        const Rank *rank = &program->ranks.items[r];
        surveyor->ranks[r].shares_cores = rank->has_card && map_get(&users, rank->card) > 1 &&
                                          map_get(&holders, rank->card) != NONE;
    }
    map_free(&users);
    map_free(&holders);
}

static void note_short_streams(Surveyor *surveyor) {
    const Program *program = surveyor->traits.program;
    vec_each (ref, &program->objects) {
        const Object *object = &program->objects.items[ref];
        if (object->kind == OBJECT_STREAM && object->rank != NONE) {
            RankTally *rank = &surveyor->ranks[object->rank];
            rank->has_short_stream |= may_not_fit(&surveyor->on_stream[ref], rank);
        }
    }
}

/* Only a collective holds cores while it waits for something else. A context or a graph makes
 * several streams of one name, so then the sum is not known. */
static bool cores_may_run_out(const RankTally *rank) {
    return holds_cores(rank) && (rank->has_unnamed_streams || rank->has_short_stream ||
                                 may_not_fit(&rank->on_default, rank));
}

static bool ranks_share_objects(const Program *program) {
    bool share = false;
    vec_each (ref, &program->objects) {
        const Object *object = &program->objects.items[ref];
        share = share || (ref && object->rank == NONE && object->kind != OBJECT_GROUP &&
                          object->kind != OBJECT_MODEL);
    }
    return share;
}

Traits traits_of(const Program *program) {
    Surveyor surveyor = {.traits = {.program = program,
                                    .objects = NEW_ARRAY(ObjectTraits, program->objects.count),
                                    .ranks = NEW_ARRAY(RankTraits, program->ranks.count),
                                    .uncovered = NONE},
                         .ranks = NEW_ARRAY(RankTally, program->ranks.count),
                         .first_user = NEW_ARRAY(uint32_t, program->objects.count),
                         .on_stream = NEW_ARRAY(Claims, program->objects.count),
                         .event_kinds = NEW_ARRAY(uint8_t, program->objects.count)};
    Traits *traits = &surveyor.traits;
    note_event_kinds(&surveyor);
    note_uncovered(traits);
    vec_each (r, &program->ranks) {
        program_rank_figures(program, r, surveyor.ranks[r].figures);
    }
    vec_each (t, &program->threads) {
        note_thread(&surveyor, &program->threads.items[t]);
    }
    note_shared_cards(&surveyor);
    note_short_streams(&surveyor);
    bool share_objects = ranks_share_objects(program);
    vec_each (r, &program->ranks) {
        const RankTally *rank = &surveyor.ranks[r];
        traits->ranks[r] =
            (RankTraits){.has_threads = !program->input->infers_host_order &&
                                        (rank->threads > 1 || rank->has_callbacks),
                         .shares_all = rank->shares_all && rank->has_callers,
                         .changes_process = rank->changes_process && rank->has_callers,
                         .cores_may_run_out = rank->shares_cores || cores_may_run_out(rank),
                         .cores_only_delay = rank->collective_streams == 1 && !rank->shares_cores &&
                                             !rank->has_unnamed_streams && !share_objects};
        traits->has_close_calls |= traits->ranks[r].cores_may_run_out;
        traits->has_rivalry |= traits->ranks[r].has_threads || traits->ranks[r].cores_may_run_out;
    }
    free(surveyor.ranks);
    free(surveyor.first_user);
    free(surveyor.on_stream);
    free(surveyor.event_kinds);
    return *traits;
}

void traits_free(Traits *traits) {
    free(traits->objects);
    free(traits->ranks);
}
