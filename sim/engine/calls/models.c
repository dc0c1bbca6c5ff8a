/* Loaded models. An execution is one task, whose length follows what its dataset holds when it
 * starts: the setters write to the device at once, not in stream order. */
#include "sim/program/models.h"
#include "model/network/rules.h"
#include "model/network/timing.h"
#include "sim/engine/calls/calls.h"
#include "sim/engine/calls/contexts.h"
#include "sim/engine/calls/syncs.h"
#include "sim/engine/resources/core_limits.h"
#include "sim/engine/resources/resources.h"

#include <inttypes.h>

/* An execution that a graph stores may run at any time, so changes to its dataset are not
 * counted. */
#define CHANGES_NOT_WATCHED INT64_C(-1)

typedef struct {
    Dataset choices;
    CallId changed_by;
    int64_t duration_ns; /* with those choices; NO_TIME until it is needed */
    bool keeps_rules;    /* as checked since the last setting */
} ModelDataset;

/* One model of one rank. */
typedef struct {
    Life life;
    CallId changed_by;      /* that loaded or unloaded it; NONE if it was there from the start */
    CallId first_execution; /* decides whether the model is synchronous */
    uint32_t context, own_stream;
    TaskId last_submitted, last_started;
    Usage used;
    Map datasets; /* by name, into Models.datasets */
} LoadedModel;

struct Models {
    VEC(LoadedModel) loaded;
    VEC(ModelDataset) datasets;
    Map by_rank_and_object;
};

void models_free(Engine *engine) {
    struct Models *models = engine->calls.models;
    if (!models) {
        return;
    }
    vec_each (i, &models->loaded) {
        map_free(&models->loaded.items[i].datasets);
    }
    vec_each (i, &models->datasets) {
        dataset_free(&models->datasets.items[i].choices);
    }
    vec_free(&models->loaded);
    vec_free(&models->datasets);
    map_free(&models->by_rank_and_object);
    free(models);
}

static LoadedModel *model_of(Engine *engine, uint32_t rank, Ref object) {
    engine->calls.models = engine->calls.models ? engine->calls.models : NEW(struct Models);
    struct Models *models = engine->calls.models;
    uint32_t index = map_intern(&models->by_rank_and_object, map_key(rank, object));
    if (index == models->loaded.count) {
        vec_push(&models->loaded, (LoadedModel){.changed_by = NONE, .own_stream = NONE});
    }
    return &models->loaded.items[index];
}

static ModelDataset *dataset_of(Engine *engine, LoadedModel *model, Name name) {
    uint32_t index = map_get(&model->datasets, name);
    if (index == NONE) {
        index = engine->calls.models->datasets.count;
        map_put(&model->datasets, name, index);
        vec_push(&engine->calls.models->datasets,
                 (ModelDataset){.changed_by = NONE, .duration_ns = NO_TIME});
    }
    return &engine->calls.models->datasets.items[index];
}

/* NULL if the call has such a finding already. */
static Finding *report_rule(Engine *engine, CallId call, const char *message, const char *help) {
    Finding *finding = report_once(engine, FINDING_MODEL_RULE, CODE_OK, call, "%s", message);
    if (finding && *help) {
        finding_set_help(finding, "%s", help);
    }
    return finding;
}

static void take_usage(Engine *engine, const LoadedModel *model, int sign) {
    Usage *used = &card_at(engine, context_at(engine, model->context)->card)->used;
    Usage *peak = &engine->schedule.peak;
    used->streams += sign * model->used.streams;
    used->memory_bytes += sign * model->used.memory_bytes;
    peak->streams = max64(peak->streams, used->streams);
    peak->memory_bytes = max64(peak->memory_bytes, used->memory_bytes);
}

static Code check_room(Engine *engine, const Thread *thread, Usage needed) {
    const Usage *used = &card_at(engine, thread_card(engine, thread))->used;
    int64_t free_bytes = thread->figures[FIGURE_MEMORY] - used->memory_bytes;
    int64_t free_streams = thread->figures[FIGURE_STREAMS] - used->streams;
    if (needed.memory_bytes > max64(free_bytes, 0)) {
        return refuse(engine, thread, CODE_NO_MEMORY, NULL, "%s needs %s, and %s are free",
                      object_phrase(engine, thread->call.object),
                      size_text(needed.memory_bytes).text, size_text(max64(free_bytes, 0)).text);
    }
    if (needed.streams > max64(free_streams, 0)) {
        return refuse(engine, thread, code_out_of_streams(thread->figures), NULL,
                      "%s needs %" PRId64 " streams of its own, and %" PRId64 " are free",
                      object_phrase(engine, thread->call.object), needed.streams,
                      max64(free_streams, 0));
    }
    return CODE_OK;
}

static Code load(Engine *engine, const Thread *thread, LoadedModel *model, CallId by) {
    const Network *network = object_network(engine->program, thread->call.object);
    bool brings_memory = by != NONE && (thread->call.flags & CALL_EXTERNAL);
    Usage needed = {.streams = network->streams,
                    .memory_bytes =
                        brings_memory ? 0 : network->work_bytes + network->weight_bytes};
    Code code = check_room(engine, thread, needed);
    if (code) {
        return code;
    }
    bool is_first_load = model->life == LIFE_UNBORN;
    map_free(&model->datasets);
    *model = (LoadedModel){.life = LIFE_ALIVE,
                           .changed_by = by,
                           .first_execution = NONE,
                           .context = thread->context,
                           .own_stream = model->own_stream,
                           .last_submitted = NONE,
                           .last_started = NONE,
                           .used = needed};
    take_usage(engine, model, 1);
    Refusal broken;
    if (is_first_load && !network_check_rules(network, &broken)) {
        report_rule(engine, thread->row.call, broken.message, broken.help);
    } else if (network_has_ranges(network) && !thread->figures[FIGURE_HAS_SHAPE_RANGE]) {
        report_rule(engine, thread->row.call,
                    phrase(engine, "%s has shape ranges, which %s does not run",
                           object_phrase(engine, thread->call.object),
                           engine->program->device.name),
                    "compile it with gears");
    }
    return CODE_OK;
}

static Code require_model_object(Engine *engine, const Thread *thread) {
    if (engine->program->objects.items[thread->call.object].kind != OBJECT_MODEL) {
        return refuse(engine, thread, CODE_MODEL_ID_INVALID, NULL, "no model has this id");
    }
    return require_context(engine, thread);
}

/* A model that is there from the start belongs to the context that first uses it. */
static Code find_model(Engine *engine, const Thread *thread, LoadedModel **found) {
    Ref object = thread->call.object;
    Code code = require_model_object(engine, thread);
    if (code) {
        return code;
    }
    LoadedModel *model = *found = model_of(engine, thread->rank, object);
    if (model->life == LIFE_UNBORN && engine->program->objects.items[object].declared) {
        return load(engine, thread, model, NONE);
    }
    if (model->life == LIFE_ALIVE) {
        return CODE_OK;
    }
    return refuse(engine, thread, CODE_MODEL_ID_INVALID, NULL, "%s has %s%s",
                  object_phrase(engine, object),
                  model->life == LIFE_UNBORN ? "not been loaded" : "been unloaded",
                  line_phrase(engine, model->changed_by));
}

static void check_context(Engine *engine, const Thread *thread, const LoadedModel *model) {
    if (model->context != thread->context) {
        report_rule(engine, thread->row.call,
                    phrase(engine, "%s was loaded in %s, but %s is current",
                           object_phrase(engine, thread->call.object),
                           context_phrase(engine, model->context),
                           context_phrase(engine, thread->context)),
                    "load, execute and unload a model in one context");
    }
}

Code call_load_model(Engine *engine, Thread *thread) {
    Code code = require_model_object(engine, thread);
    if (code) {
        return code;
    }
    LoadedModel *model = model_of(engine, thread->rank, thread->call.object);
    /* Loading again gives a new id, and the earlier copy keeps what it holds. */
    return load(engine, thread, model, thread->row.call);
}

static bool is_unfinished(const Engine *engine, TaskId task) {
    return task != NONE && task_at(engine, task)->state <= TASK_STARTED;
}

Code call_unload_model(Engine *engine, Thread *thread) {
    LoadedModel *model = NULL;
    Code code = find_model(engine, thread, &model);
    if (code) {
        return code;
    }
    if (is_unfinished(engine, model->last_submitted)) {
        report_rule(engine, thread->row.call,
                    phrase(engine, "%s is unloaded before its execution%s on %s has ended",
                           object_phrase(engine, thread->call.object),
                           line_phrase(engine, task_at(engine, model->last_submitted)->call),
                           task_stream_phrase(engine, model->last_submitted)),
                    "synchronise that stream first");
    }
    check_context(engine, thread, model);
    take_usage(engine, model, -1);
    model->life = LIFE_DESTROYED;
    model->changed_by = thread->row.call;
    return CODE_OK;
}

static Code apply_setting(Engine *engine, Thread *thread) {
    LoadedModel *model = NULL;
    Code code = find_model(engine, thread, &model);
    if (code) {
        return code;
    }
    const Network *network = object_network(engine->program, thread->call.object);
    const ModelSetting *setting = call_setting(engine->program, &thread->call);
    ModelDataset *dataset = dataset_of(engine, model, thread_detail(engine, thread)->dataset);
    uint32_t changes = dataset->choices.changes;
    Refusal refusal;
    if (!dataset_apply(&dataset->choices, network, setting,
                       thread->figures[FIGURE_AIPP_PADDED_WIDTH], &refusal)) {
        return refuse(engine, thread, refusal.code, *refusal.help ? refusal.help : NULL, "%s",
                      refusal.message);
    }
    if (dataset->choices.changes != changes || setting->kind == SETTING_SHAPE) {
        dataset->changed_by = thread->row.call;
        dataset->duration_ns = NO_TIME;
        dataset->keeps_rules = false;
    }
    if (thread->call.host_ns == NO_TIME) {
        thread->busy_ns =
            scale64(thread->figures[FIGURE_H2D_LATENCY], setting_copy_count(network, setting), 1);
    }
    return CODE_OK;
}

Code call_set_batch(Engine *engine, Thread *thread) { return apply_setting(engine, thread); }
Code call_set_image_size(Engine *engine, Thread *thread) { return apply_setting(engine, thread); }
Code call_set_dims(Engine *engine, Thread *thread) { return apply_setting(engine, thread); }
Code call_set_shape(Engine *engine, Thread *thread) { return apply_setting(engine, thread); }
Code call_set_aipp(Engine *engine, Thread *thread) { return apply_setting(engine, thread); }

static int64_t execution_ns(const Engine *engine, const Call *call, const int64_t *figures,
                            ModelDataset *dataset) {
    if (call->duration_ns != NO_TIME) {
        return call->duration_ns;
    }
    if (dataset->duration_ns == NO_TIME) {
        ModelRates rates = {figures[FIGURE_D2D_BANDWIDTH], figures[FIGURE_AIPP_RATE]};
        dataset->duration_ns = dataset_execution_ns(
            &dataset->choices, object_network(engine->program, call->object), rates);
    }
    return dataset->duration_ns;
}

/* The graph engine sets up the model's streams for the one way or the other, at the first
 * execution. Models with shape ranges run through another executor. */
static Code check_mode(Engine *engine, const Thread *thread, const LoadedModel *model) {
    if (model->first_execution == NONE ||
        call_at(engine, model->first_execution)->op == thread->call.op ||
        network_has_ranges(object_network(engine->program, thread->call.object))) {
        return CODE_OK;
    }
    return refuse(engine, thread, CODE_GRAPH_ENGINE_FAILURE,
                  "keep to one of the two, or load the model twice",
                  "%s was first run by %s%s, and the first execution fixes the mode",
                  object_phrase(engine, thread->call.object),
                  call_phrase(engine, model->first_execution),
                  line_phrase(engine, model->first_execution));
}

static void queue_execution(Engine *engine, Thread *thread, LoadedModel *model, Stream *stream) {
    const Network *network = object_network(engine->program, thread->call.object);
    ModelDataset *dataset = dataset_of(engine, model, thread_detail(engine, thread)->dataset);
    Refusal broken;
    dataset->keeps_rules =
        dataset->keeps_rules || dataset_check_rules(&dataset->choices, network, &broken);
    if (!dataset->keeps_rules) {
        report_rule(engine, thread->row.call, broken.message, broken.help);
    } else {
        check_context(engine, thread, model);
    }
    QueueEntry entry = entry_make(ACTION_MODEL, thread->row.call);
    entry.slots = call_task_slots(&thread->call);
    entry.link = (uint32_t)(dataset - engine->calls.models->datasets.items);
    entry.operand =
        stream->storage.stores_in == NONE ? dataset->choices.changes : CHANGES_NOT_WATCHED;
    entry.duration_ns = execution_ns(engine, &thread->call, thread->figures, dataset);
    entry.flags |= resources_needed(engine, &thread->call) ? ENTRY_CLAIMS : 0;
    (void)core_limit_of_call(engine, stream, entry.call); /* a model gets none, but is reported */
    if (model->first_execution == NONE) {
        model->first_execution = thread->row.call;
    }
    model->last_submitted = submit_reserved(engine, thread, stream, entry);
}

Code call_execute_async(Engine *engine, Thread *thread) {
    LoadedModel *model = NULL;
    Stream *stream = NULL;
    Code code = find_model(engine, thread, &model);
    code = code ? code : check_mode(engine, thread, model);
    code = code ? code : find_open_stream(engine, thread, &stream);
    code = code ? code : reserve_slots(engine, thread, stream, EXECUTION_SLOTS);
    if (code == CODE_OK) {
        queue_execution(engine, thread, model, stream);
    }
    return code;
}

/* It runs on a stream of the model's, so it is not ordered after any of the program's. */
Code call_execute(Engine *engine, Thread *thread) {
    if (thread->stage) {
        return sync_stream_resume(engine, thread);
    }
    LoadedModel *model = NULL;
    Code code = find_model(engine, thread, &model);
    code = code ? code : check_mode(engine, thread, model);
    if (code) {
        return code;
    }
    if (model->own_stream == NONE ||
        stream_at(engine, model->own_stream)->context != model->context) {
        model->own_stream = context_add_own_stream(engine, model->context, thread->call.object);
    }
    Stream *stream = stream_at(engine, model->own_stream);
    if (!context_at(engine, model->context)->stopped_by.code) {
        queue_execution(engine, thread, model, stream);
    }
    return sync_stream(engine, thread, stream);
}

static void report_late_setting(Engine *engine, const QueueEntry *entry, CallId setter) {
    Finding *finding = report_rule(
        engine, setter,
        phrase(engine, "%s changes an execution of %s that is queued but has not started",
               call_phrase(engine, setter),
               object_phrase(engine, call_at(engine, entry->call)->object)),
        "the setters write at once, not in stream order: synchronise first, or give each "
        "execution in flight a dataset of its own");
    if (finding) {
        finding_add_note(finding, place_of(engine, entry->call),
                         "this execution runs with the later choice");
    }
}

void model_begin(Engine *engine, Stream *stream) {
    QueueEntry *entry = head_entry(stream);
    const Call *call = call_at(engine, entry->call);
    LoadedModel *model = model_of(engine, stream->rank, call->object);
    ModelDataset *dataset = &engine->calls.models->datasets.items[entry->link];
    if (entry->operand != dataset->choices.changes) {
        entry->duration_ns = execution_ns(engine, call, stream->figures, dataset);
        if (entry->operand != CHANGES_NOT_WATCHED) {
            report_late_setting(engine, entry, dataset->changed_by);
        }
    }
    TaskId other = model->last_started;
    if (other != entry->task && is_unfinished(engine, other)) {
        Finding *finding = report_rule(
            engine, entry->call,
            phrase(engine, "%s runs on %s and on %s at once", object_phrase(engine, call->object),
                   task_stream_phrase(engine, other), stream_phrase(engine, stream->id)),
            "load the model once for each stream");
        if (finding) {
            finding_add_note(finding, task_place(engine, other), "the other execution");
        }
    }
    model->last_started = entry->task;
}
