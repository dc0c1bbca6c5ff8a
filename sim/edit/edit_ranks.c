/* The edit `ranks`, which runs the captured ranks' work on a job of another size. docs/hccl.md says
 * what it assumes. */
#include "model/base/sorting.h"
#include "sim/edit/anchor.h"
#include "sim/edit/editor.h"
#include "sim/edit/job_layout.h"
#include "sim/program/rank_copy.h"
#include "sim/program/scopes.h"
#include "sim/program/unmodelled.h"

enum { LONGEST_LONE_COLLECTIVE_NS = 100000 };

typedef struct {
    Editor *editor;
    const Program *captured;
    Program scaled;
    JobLayout layout;
    uint32_t replicas;
    RankCopier copier;
    Ids *ranks_by_place; /* the captured ranks that can stand for each place */
    Ids *groups_by_rank; /* of each captured rank, those that are used */
    Ids shifts;          /* by group, for the rank being copied: see map_groups */
    Ids sources;         /* by new rank: the captured one */
    Ids first_calls;     /* likewise: its first call */
    Map groups_by_key;
    Topologies before, after;
    bool crosses_nodes, shrinks_shards;
} JobScaler;

/* A scenario may leave out a collective's group, which then stands for the whole job. */
static bool give_every_call_a_group(Editor *editor) {
    Program *program = editor->program;
    Ref job = 0;
    vec_each (id, &program->calls) {
        Call *call = &program->calls.items[id];
        if (!op_communicates(call->op) || call->object) {
            continue;
        }
        CollectiveKind kind =
            collective_kind(program_text(program, call_detail(program, call)->operation));
        if (!program->input->is_authored || call->op != OP_COLLECTIVE || kind == COLLECTIVE_SEND ||
            kind == COLLECTIVE_RECV || program->ranks.count > 1) {
            (void)fail(editor->error,
                       "the peers of '%.80s' are not in the input, so its waiting cannot be told "
                       "from its transfer",
                       call_task_name(program, call));
            error_add_help(editor->error, "give a capture of one rank of each pipeline stage, or "
                                          "in a scenario name the call's group");
            return false;
        }
        if (!job) {
            Ids members = {0};
            vec_push(&members, 0);
            job = program_add_group(program, "world", members);
            vec_push(group_outside_members(program, job), program->ranks.items[0].number ^ 1);
        }
        call->object = job;
    }
    return true;
}

/* Whether a capture shows that the group had more members, without showing which. */
static bool hides_members(const Program *program, const Call *call) {
    return program->input->is_profiled && call->op == OP_COLLECTIVE && call->object &&
           !group_outside_members(program, call->object)->count &&
           (call_detail(program, call)->transfer_ns ||
            (group_size(program, call->object) == 1 &&
             call->duration_ns > LONGEST_LONE_COLLECTIVE_NS));
}

/* Such a group is taken to be the whole job: of the size given, or else of full nodes. */
static void fill_hidden_members(Program *program, int64_t job_size) {
    int64_t node_size = max64(program->device.figures[FIGURE_RANKS_PER_NODE], 2);
    int64_t guess = node_size;
    vec_each (rank, &program->ranks) {
        guess = max64(guess, (program->ranks.items[rank].number / node_size + 1) * node_size);
    }
    int64_t size = job_size ? job_size : min64(guess, JOB_SIZE_LIMIT);
    vec_each (id, &program->calls) {
        const Call *call = &program->calls.items[id];
        if (!hides_members(program, call)) {
            continue;
        }
        Ids outside = {0};
        for (uint32_t number = 0; number < size; number++) {
            if (!group_has_number(program, call->object, number)) {
                vec_push(&outside, number);
            }
        }
        vec_free(group_outside_members(program, call->object));
        *group_outside_members(program, call->object) = outside;
        if (!job_size) {
            Finding *finding =
                program_add_unmodelled(program, (Place){0},
                                       "the capture does not say how many ranks its collectives "
                                       "had, so they are taken to have had %u",
                                       (uint32_t)size);
            finding_set_help(finding,
                             "profile at level 1, or write ranks: {count: N, captured: M}");
        }
    }
}

static bool check_ranks_are_separate(const Program *program, Error *error) {
    vec_each (rank, &program->ranks) {
        if (program->ranks.items[rank].has_card) {
            return fail(
                error, "rank %u names its card, and nothing says which cards more ranks would have",
                program->ranks.items[rank].number);
        }
    }
    for (Ref ref = 1; ref < program->objects.count; ref++) {
        const Object *object = &program->objects.items[ref];
        if (object->rank == NONE && object->kind != OBJECT_GROUP && object->kind != OBJECT_MODEL &&
            object->kind != OBJECT_BUFFER && program->ranks.count > 1) {
            (void)fail(error, "the ranks share %s '%.80s', and nothing says how more ranks would",
                       OBJECT_KIND_WORDS[object->kind], object_name(program, ref));
            error_add_help(error, "declare it inside each rank");
            return false;
        }
    }
    return program->input->has_timings || fail(error, "the input has no timings to scale");
}

static void list_groups_of_ranks(JobScaler *scaler) {
    const Program *captured = scaler->captured;
    vec_each (ref, &captured->objects) {
        if (captured->objects.items[ref].kind == OBJECT_GROUP &&
            job_group(&scaler->layout, captured, ref)->is_used) {
            const Ids *members = group_members(captured, ref);
            vec_each (i, members) {
                vec_push(&scaler->groups_by_rank[members->items[i]], ref);
            }
        }
    }
}

/* Ranks that run collectives together within a replica, as tensor-parallel ones do, have the same
 * work. So one of them can stand for another that was not captured. */
static bool can_stand_for(const JobScaler *scaler, uint32_t rank, uint32_t place) {
    const JobLayout *layout = &scaler->layout;
    const Ids *groups = &scaler->groups_by_rank[rank];
    uint32_t own = job_place(layout, scaler->captured->ranks.items[rank].number);
    bool works_beside = false;
    vec_each (i, groups) {
        const GroupRole *role = job_group(layout, scaler->captured, groups->items[i]);
        if (!role->grows && ids_find(&role->places, place) != NONE) {
            if (role->joins_stages) {
                return false;
            }
            works_beside = true;
        }
    }
    return works_beside && own / layout->stride == place / layout->stride;
}

static bool choose_sources(JobScaler *scaler) {
    const Program *captured = scaler->captured;
    const JobLayout *layout = &scaler->layout;
    vec_each (rank, &captured->ranks) {
        vec_push(&scaler->ranks_by_place[job_place(layout, captured->ranks.items[rank].number)],
                 rank);
    }
    for (uint32_t place = 0; place < layout->replica_size; place++) {
        Ids *ranks = &scaler->ranks_by_place[place];
        for (uint32_t rank = 0; !ranks->count && rank < captured->ranks.count; rank++) {
            if (can_stand_for(scaler, rank, place)) {
                vec_push(ranks, rank);
            }
        }
        if (!ranks->count) {
            (void)fail(scaler->editor->error, "no captured rank does the work of rank %u",
                       job_number(layout, place, 0, layout->replicas));
            error_add_help(scaler->editor->error,
                           "give a capture of one rank of each pipeline stage");
            return false;
        }
    }
    return true;
}

/* Its members, as numbers, are also their indices in the scaled program. */
static Ref add_scaled_group(JobScaler *scaler, Ref group, uint32_t shift, uint32_t replica) {
    const GroupRole *role = job_group(&scaler->layout, scaler->captured, group);
    Ids members = {0};
    for (uint32_t r = role->grows ? 0 : replica; r < (role->grows ? scaler->replicas : replica + 1);
         r++) {
        vec_each (i, &role->places) {
            vec_push(&members, job_number(&scaler->layout, role->places.items[i] + shift, r,
                                          scaler->replicas));
        }
    }
    vec_sort(&members, ids_compare);
    uint32_t first = job_number(&scaler->layout, role->places.items[0] + shift,
                                role->grows ? 0 : replica, scaler->replicas);
    const char *own_name = object_name(scaler->captured, group);
    char *name = first ? string_printf("%s.%u", own_name, first) : string_copy(own_name);
    Ref added = program_add_group(&scaler->scaled, name, members);
    free(name);
    return added;
}

/* A rank that stands for another takes that one's groups, which lie as far along as it does. The
 * copies of two ranks meet in a group if they give it the same places, and it is the same in order
 * among their groups with those places. */
static bool map_groups(JobScaler *scaler, uint32_t rank, uint32_t place, uint32_t replica) {
    const Program *captured = scaler->captured;
    const JobLayout *layout = &scaler->layout;
    const Ids *groups = &scaler->groups_by_rank[rank];
    Map seen = {0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < groups->count; i++) {
        Ref group = groups->items[i];
        const GroupRole *role = job_group(layout, captured, group);
        uint32_t shift = ids_find(&role->places, place) != NONE
                             ? 0
                             : place - job_place(layout, captured->ranks.items[rank].number);
        uint64_t key = role->grows ? NONE : replica;
        vec_each (p, &role->places) {
            key = mix64(key) + (role->places.items[p] + shift);
            ok = ok && role->places.items[p] + shift < layout->replica_size;
        }
        uint32_t turn = map_get(&seen, key) + 1;
        map_put(&seen, key, turn);
        key = mix64(key) + turn;
        if (ok && map_get(&scaler->groups_by_key, key) == NONE) {
            map_put(&scaler->groups_by_key, key, add_scaled_group(scaler, group, shift, replica));
        }
        scaler->copier.refs.items[group] = map_get(&scaler->groups_by_key, key);
        scaler->shifts.items[captured->objects.items[group].index] = shift;
    }
    map_free(&seen);
    return ok || fail(scaler->editor->error, "no captured rank shows the groups of rank %u",
                      job_number(layout, place, 0, layout->replicas));
}

static uint32_t scaled_peer(const JobScaler *scaler, Ref group, uint32_t peer, uint32_t replica) {
    uint32_t shift = scaler->shifts.items[scaler->captured->objects.items[group].index];
    return job_number(&scaler->layout, job_place(&scaler->layout, peer) + shift, replica,
                      scaler->replicas);
}

/* Every peer is in the program now, so nothing waits for a rank outside it. */
static void renumber_call(JobScaler *scaler, const Call *original, Call *call, uint32_t replica) {
    const Program *captured = scaler->captured;
    CallDetail detail = *call_detail(&scaler->scaled, call);
    call->duration_ns = call_transfer_ns(captured, original);
    detail.transfer_ns = detail.outside_from_ns = 0;
    detail.late_rank = detail.transfer_count = 0;
    bool names_peer = call->op == OP_SEND || call->op == OP_RECV;
    detail.peer = names_peer ? scaled_peer(scaler, original->object, detail.peer, replica) : 0;
    for (uint32_t i = 0; i < call_detail(captured, original)->transfer_count; i++) {
        PeerTransfer transfer = call_transfer(captured, original, i);
        transfer.peer = scaled_peer(scaler, original->object, transfer.peer, replica);
        batch_add_transfer(&scaler->scaled, &detail, transfer);
    }
    /* Where a group shards the parameters, more ranks gather the same whole from smaller shards. */
    const GroupRole *role = job_group(&scaler->layout, captured, original->object);
    if (role->grows && role->has_reduce_scatter && detail.amount &&
        collective_kind(program_text(captured, detail.operation)) == COLLECTIVE_ALL_GATHER) {
        detail.amount = max64(scale64(detail.amount, scaler->layout.replicas, scaler->replicas), 1);
        scaler->shrinks_shards = true;
    }
    call->detail = program_add_detail(&scaler->scaled, detail);
}

static bool copy_rank(JobScaler *scaler, uint32_t number) {
    const JobLayout *layout = &scaler->layout;
    JobLayout resized = *layout;
    resized.replicas = scaler->replicas;
    uint32_t place = job_place(&resized, number);
    uint32_t replica = number / layout->stride % scaler->replicas;
    const Ids *candidates = &scaler->ranks_by_place[place];
    uint32_t rank = candidates->items[replica % candidates->count];
    Program *scaled = &scaler->scaled;
    if (!map_groups(scaler, rank, place, replica)) {
        return false;
    }
    vec_push(&scaler->sources, rank);
    vec_push(&scaler->first_calls, scaled->calls.count);
    rank_copier_add(&scaler->copier, rank, number);
    for (CallId id = *vec_last(&scaler->first_calls); id < scaled->calls.count; id++) {
        const Call *original = &scaler->captured->calls.items[scaler->copier.origins.items[id]];
        if (!op_communicates(original->op)) {
            continue;
        }
        if (ids_find(&scaler->groups_by_rank[rank], original->object) == NONE) {
            return fail(scaler->editor->error,
                        "rank %u is no member of group '%.80s', which it uses",
                        scaler->captured->ranks.items[rank].number,
                        object_name(scaler->captured, original->object));
        }
        renumber_call(scaler, original, &scaled->calls.items[id], replica);
    }
    return true;
}

static bool has_size(const Program *program, const Call *call) {
    return call_detail(program, call)->amount || call->duration_ns == NO_TIME ||
           (call_transfer_count(program, call) && call_transfer(program, call, 0).bytes) ||
           collective_kind(program_text(program, call_detail(program, call)->operation)) ==
               COLLECTIVE_BARRIER;
}

static bool check_can_grow(const JobScaler *scaler, const Call *original, CollectiveKind kind) {
    const Program *captured = scaler->captured;
    Error *error = scaler->editor->error;
    const char *name = call_task_name(captured, original);
    if (kind == COLLECTIVE_ALL_TO_ALL) {
        return fail(error,
                    "'%.80s' is an all-to-all across replicas, and nothing says how another number "
                    "of them would divide its work",
                    name);
    }
    if (!has_size(captured, original)) {
        (void)fail(error,
                   "the size of '%.80s' is not known, so it cannot be costed for another group",
                   name);
        error_add_help(error,
                       captured->input->is_authored
                           ? "give it 'bytes' beside its 'duration'"
                           : "export the input as a scenario, and give its collectives 'bytes'");
        return false;
    }
    return true;
}

/* Groups can be costed only once all their members are there. */
static bool recost_call(JobScaler *scaler, uint32_t rank, const int64_t *figures, CallId id) {
    const Program *captured = scaler->captured;
    Program *scaled = &scaler->scaled;
    const Call *original = &captured->calls.items[scaler->copier.origins.items[id]];
    Call *call = &scaled->calls.items[id];
    CollectiveShape shape = collective_shape(&scaler->after, scaled, figures, call);
    bool changes_size = shape.topology.ranks != group_size(captured, original->object);
    if (changes_size && !scaler->editor->log->on_one_replica &&
        !check_can_grow(scaler, original, shape.kind)) {
        return false;
    }
    CollectiveCost before = communication_cost(&scaler->before, captured, figures,
                                               scaler->sources.items[rank], original);
    CollectiveCost after = communication_cost(&scaler->after, scaled, figures, rank, call);
    if (before.total_ns == after.total_ns) {
        return true;
    }
    scaler->crosses_nodes |= shape.topology.nodes > 1;
    if (!changes_size && !has_size(captured, original)) {
        program_add_unmodelled(
            scaled, (Place){0},
            "some transfers of unknown size now take other links, and keep their captured times");
        return true;
    }
    call->duration_ns = anchored_ns(&scaler->editor->log->uncertainty, call->duration_ns,
                                    before.total_ns, after.total_ns, &shape);
    CallDetail detail = *call_detail(scaled, call);
    if (detail.transit_ns) {
        detail.transit_ns = max64(
            scale64(call->duration_ns, after.total_ns - after.fixed_ns, max64(after.total_ns, 1)),
            1);
        call->detail = program_add_detail(scaled, detail);
    }
    return true;
}

static bool recost_ranks(JobScaler *scaler) {
    Program *scaled = &scaler->scaled;
    vec_push(&scaler->first_calls, scaled->calls.count);
    vec_each (rank, &scaled->ranks) {
        int64_t figures[FIGURE_COUNT];
        program_rank_figures(scaled, rank, figures);
        for (CallId id = scaler->first_calls.items[rank]; id < scaler->first_calls.items[rank + 1];
             id++) {
            if (op_communicates(scaled->calls.items[id].op) &&
                !recost_call(scaler, rank, figures, id)) {
                return false;
            }
        }
    }
    return true;
}

static bool choose_replicas(JobScaler *scaler, const Edit *edit) {
    const JobLayout *layout = &scaler->layout;
    Error *error = scaler->editor->error;
    int64_t ranks = scaler->editor->log->on_one_replica ? layout->replica_size : edit->count;
    if (edit->captured_ranks && edit->captured_ranks != layout->job_size) {
        return fail(error, "the input's groups show a job of %s, not of %u",
                    counted(layout->job_size, "rank", "ranks").text,
                    (uint32_t)edit->captured_ranks);
    }
    if (ranks % layout->replica_size) {
        return fail(error,
                    "one replica of the model takes %u ranks, so %u is no whole number of them",
                    layout->replica_size, (uint32_t)ranks);
    }
    if (scale64(scaler->captured->calls.count, ranks, scaler->captured->ranks.count) >
        EDITED_CALL_LIMIT) {
        (void)fail(error, "%s would make more than %s calls", counted(ranks, "rank", "ranks").text,
                   count_text(EDITED_CALL_LIMIT).text);
        error_add_help(error, "take one step of the input, with --step");
        return false;
    }
    scaler->replicas = (uint32_t)(ranks / layout->replica_size);
    return true;
}

static void describe(const JobScaler *scaler) {
    Editor *editor = scaler->editor;
    const JobLayout *layout = &scaler->layout;
    editor_say(editor, "ran the work of %s of a job of %s on %s",
               counted(scaler->captured->ranks.count, "rank", "ranks").text,
               count_text(layout->job_size).text,
               counted(scaler->scaled.ranks.count, "rank", "ranks").text);
    editor_assume(editor, "each rank keeps its batch and works as a captured one did, so no slower "
                          "rank outside the capture is waited for");
    if (layout->is_guessed) {
        editor_assume(editor,
                      "the group of all ranks is data-parallel, which its name does not say");
    }
    if (scaler->shrinks_shards) {
        editor_assume(editor, "all-gathers collect the same whole from smaller shards, while the "
                              "optimiser's kernels take as long as before");
    }
    if (scaler->crosses_nodes) {
        editor_assume(editor,
                      "links between nodes have the device's network_bandwidth and network_step, "
                      "with no congestion; the built-in figures for those were not measured");
    }
}

/* What is kept by CallId or by rank follows the calls and ranks to their copies. */
static void adopt_scaled(JobScaler *scaler) {
    Editor *editor = scaler->editor;
    editor_renumber_calls(editor, &scaler->copier.origins);
    vec_each (id, &scaler->scaled.scopes) {
        Scope *scope = &scaler->scaled.scopes.items[id];
        uint32_t copy = ids_find(&scaler->sources, scope->rank);
        scope->rank = (copy == NONE ? 0 : copy) & (JOB_SIZE_LIMIT - 1);
    }
    editor->log->scaled_ranks = scaler->scaled.ranks.count;
}

static bool scale(JobScaler *scaler) {
    const Program *captured = scaler->captured;
    uint32_t places = scaler->layout.replica_size;
    scaler->copier = rank_copier_make(captured, &scaler->scaled);
    scaler->ranks_by_place = NEW_ARRAY(Ids, places);
    scaler->groups_by_rank = NEW_ARRAY(Ids, captured->ranks.count);
    vec_lengthen(&scaler->shifts, captured->groups.count, 0);
    list_groups_of_ranks(scaler);
    bool ok = choose_sources(scaler);
    for (uint32_t number = 0; ok && number < scaler->replicas * places; number++) {
        ok = copy_rank(scaler, number);
    }
    ok = ok && recost_ranks(scaler);
    if (ok) {
        describe(scaler);
        adopt_scaled(scaler);
    }
    for (uint32_t place = 0; place < places; place++) {
        vec_free(&scaler->ranks_by_place[place]);
    }
    vec_each (rank, &captured->ranks) {
        vec_free(&scaler->groups_by_rank[rank]);
    }
    free(scaler->ranks_by_place);
    free(scaler->groups_by_rank);
    rank_copier_free(&scaler->copier);
    vec_free(&scaler->shifts);
    vec_free(&scaler->sources);
    vec_free(&scaler->first_calls);
    vec_free(&scaler->before);
    vec_free(&scaler->after);
    map_free(&scaler->groups_by_key);
    program_free(scaler->editor->program);
    *scaler->editor->program = scaler->scaled;
    return ok;
}

bool edit_ranks(Editor *editor, const Edit *edit) {
    JobScaler scaler = {.editor = editor, .captured = editor->program};
    fill_hidden_members(editor->program, edit->captured_ranks);
    bool ok = check_ranks_are_separate(editor->program, editor->error) &&
              give_every_call_a_group(editor) &&
              job_layout_find(editor->program, &scaler.layout, editor->error) &&
              choose_replicas(&scaler, edit) && scale(&scaler);
    job_layout_free(&scaler.layout);
    return ok;
}
