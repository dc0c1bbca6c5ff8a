#include "sim/analysis/attribution.h"

#include "model/base/paths.h"
#include "model/base/sorting.h"
#include "sim/analysis/activity.h"
#include "sim/analysis/all_calls.h"
#include "sim/program/scopes.h"

#include <string.h>

const char *const GROUPING_WORDS[] = {"op", "module", "line", "module_class", "cause", NULL};

int64_t call_row_work_ns(const Program *program, const CallRow *row) {
    const Call *call = &program->calls.items[row->call];
    int64_t length_ns = row->end_ns == NO_TIME ? 0 : row->end_ns - row->start_ns;
    int64_t delay_ns = op_queues_task(call->op) ? 0 : call_detail(program, call)->delay_ns;
    bool has_waited = row->released_by.kind || op_waits_for_device(call->op);
    int64_t own_ns = row->copies  ? row->end_ns - row->released_ns
                     : has_waited ? min64(call->host_ns, length_ns)
                                  : length_ns - delay_ns;
    return call->before_ns + max64(own_ns, 0);
}

static int compare_latest_first(const void *left, const void *right) {
    return compare64(((const PathHostSpan *)right)->span.start_ns,
                     ((const PathHostSpan *)left)->span.start_ns);
}

static int64_t time_on_path_ns(const CriticalPath *path, uint32_t thread, Span span) {
    PathHostSpan key = {.span.start_ns = span.end_ns - 1};
    int64_t sum_ns = 0;
    for (uint32_t i = vec_count_before(&key, &path->host_spans, compare_latest_first);
         i < path->host_spans.count && path->host_spans.items[i].span.end_ns > span.start_ns; i++) {
        const PathHostSpan *host = &path->host_spans.items[i];
        if (host->thread == thread) {
            sum_ns +=
                min64(host->span.end_ns, span.end_ns) - max64(host->span.start_ns, span.start_ns);
        }
    }
    return sum_ns;
}

/* Sums over threads and streams can pass the limit of one. */
static void add_time(int64_t *sum_ns, int64_t ns) { *sum_ns = min64(*sum_ns + ns, TIME_LIMIT_NS); }

static void add_sync(Attribution *attribution, Map *by_place, const Program *program,
                     const Schedule *schedule, uint32_t id) {
    const CallRow *row = &schedule->calls.items[id];
    const Call *call = &program->calls.items[row->call];
    uint32_t rank = schedule->threads.items[row->thread].rank;
    const char *stack = scope_stack(program, call->scope);
    const char *name = scope_operator_name(program, call->scope);
    uint64_t place = *stack
                         ? mix64(hash_bytes(stack, strlen(stack))) + hash_bytes(name, strlen(name))
                         : row->call;
    uint32_t index = map_intern(by_place, mix64(place) + map_key(rank, call->op));
    if (index == attribution->syncs.count) {
        vec_push(&attribution->syncs, (SyncCost){row->call, id, rank});
    }
    SyncCost *sync = &attribution->syncs.items[index];
    int64_t length_ns = row->end_ns - row->start_ns;
    sync->count++;
    add_time(&sync->total_ns, length_ns);
    if (length_ns > sync->longest_ns) {
        sync->longest_ns = length_ns;
        sync->call = row->call;
        sync->longest_row = id;
    }
}

static int compare_syncs(const void *left, const void *right) {
    const SyncCost *a = left;
    const SyncCost *b = right;
    return a->total_ns != b->total_ns ? compare64(b->total_ns, a->total_ns)
                                      : compare64(a->longest_row, b->longest_row);
}

void attribution_find(Attribution *attribution, const Program *program, const Schedule *schedule) {
    *attribution = (Attribution){.is_known = true};
    Map by_place = {0};
    vec_each (id, &schedule->calls) {
        const CallRow *row = &schedule->calls.items[id];
        if (row->end_ns != NO_TIME &&
            (op_waits_for_device(program->calls.items[row->call].op) || row->copies)) {
            add_sync(attribution, &by_place, program, schedule, id);
        }
    }
    map_free(&by_place);
    vec_sort(&attribution->syncs, compare_syncs);
}

void attribution_free(Attribution *attribution) { vec_free(&attribution->syncs); }

void call_write_source(const Program *program, const Call *call, Text *text) {
    Place place = call_place(program, call);
    if (*scope_stack(program, call->scope)) {
        scope_write_source(program, call->scope, text);
    } else if (place.line) {
        text_printf(text, "%s:%u", place.file ? path_name(place.file) : "", place.line);
    }
}

/* A library call's kernels are named after it: "aclnnMul_MulAiCore_Mul". */
static void write_runtime_call(const Program *program, const Call *call, Text *text) {
    const char *task = call->op == OP_LAUNCH ? call_task_name(program, call) : "";
    if (string_starts_with(task, "aclnn")) {
        text_add_bytes(text, task, strcspn(task, "_"));
    } else if (op_purpose(call->op) == PURPOSE_HOST) {
        text_add(text, "(host work that launches nothing)");
    } else {
        text_printf(text, "%s%s%s", call_api_name(program, call), *task ? " of " : "", task);
    }
}

void call_write_cause(const Program *program, const Call *call, Text *text) {
    const Scope *scope = scope_at(program, call->scope);
    const char *name = program_text(program, scope->name);
    if (!call->scope && program->scopes.count > 1 && !op_queues_task(call->op)) {
        text_add(text, "(code outside any scope)");
    } else if (!call->scope) {
        write_runtime_call(program, call, text);
    } else if (scope->kind == SCOPE_OPERATOR) {
        text_add(text, scope_operator_name(program, call->scope));
    } else {
        text_add_bytes(text, name,
                       scope->kind == SCOPE_MODULE ? module_class_length(name) : strlen(name));
    }
}

bool grouping_is_possible(const Program *program, Grouping grouping) {
    if (grouping != GROUP_BY_LINE) {
        return grouping == GROUP_BY_CAUSE ||
               program_has_scopes(program, grouping == GROUP_BY_OP ? SCOPE_OPERATOR : SCOPE_MODULE);
    }
    bool has_lines = program_has_stacks(program);
    for (CallId id = 0; !has_lines && id < program->calls.count; id++) {
        has_lines = program->calls.items[id].line;
    }
    return has_lines;
}

static void write_group(const Program *program, const Call *call, Grouping grouping, Text *text) {
    static const char *const rest[] = {"(outside any operator)", "(outside any module)",
                                       "(no line of the user's)", "(outside any module)", ""};
    if (grouping == GROUP_BY_OP) {
        text_add(text, scope_operator_name(program, call->scope));
    } else if (grouping == GROUP_BY_MODULE) {
        scope_write_module(program, call->scope, text);
    } else if (grouping == GROUP_BY_MODULE_CLASS) {
        const Scope *module = scope_at(program, scope_module(program, call->scope));
        const char *name = program_text(program, module->name);
        text_add_bytes(text, name, module_class_length(name));
    } else if (grouping == GROUP_BY_LINE) {
        call_write_source(program, call, text);
    } else {
        call_write_cause(program, call, text);
    }
    text_add(text, text->length ? "" : rest[grouping]);
}

static int compare_host_times(const void *left, const void *right) {
    const TimeRow *a = left;
    const TimeRow *b = right;
    int order = compare64(b->time.host_path_ns, a->time.host_path_ns);
    order = order ? order : compare64(b->time.host_ns, a->time.host_ns);
    return order ? order : strcmp(a->name, b->name);
}

static int compare_all_times(const void *left, const void *right) {
    const SpentTime *a = &((const TimeRow *)left)->time;
    const SpentTime *b = &((const TimeRow *)right)->time;
    int order = compare64(b->host_path_ns + b->device_path_ns, a->host_path_ns + a->device_path_ns);
    order = order ? order : compare64(b->host_ns + b->device_ns, a->host_ns + a->device_ns);
    return order ? order : compare_host_times(left, right);
}

typedef struct {
    const Program *program;
    const CriticalPath *path;
    Grouping grouping;
    bool is_possible;
    TimeTable table;
    /* These save spelling a group's name for each call. A Name of 0 is none yet. */
    Name *by_scope;
    Map by_likeness;
    Text text;
} TimeGrouper;

static Name spell_group(TimeGrouper *grouper, const Call *call) {
    Text *text = &grouper->text;
    text_truncate(text, 0);
    if (grouper->is_possible) {
        write_group(grouper->program, call, grouper->grouping, text);
    } else {
        write_runtime_call(grouper->program, call, text);
    }
    return names_add(&grouper->table.names, text->length ? text_string(text) : "(unnamed)");
}

static Name find_group(TimeGrouper *grouper, const Call *call) {
    if (grouper->is_possible && call->scope && !call->line) {
        Name *name = &grouper->by_scope[call->scope];
        *name = *name ? *name : spell_group(grouper, call);
        return *name;
    }
    const CallDetail *detail = call_detail(grouper->program, call);
    const uint32_t likeness[] = {call->op,
                                 call->name,
                                 call->line,
                                 detail->api,
                                 detail->file,
                                 detail->operator_id,
                                 grouper->is_possible ? call->scope : 0};
    uint64_t key = hash_bytes(likeness, sizeof likeness);
    Name name = map_get(&grouper->by_likeness, key);
    if (name == NONE) {
        name = spell_group(grouper, call);
        map_put(&grouper->by_likeness, key, name);
    }
    return name;
}

static TimeRow *row_for(TimeGrouper *grouper, CallId id) {
    Name name = find_group(grouper, &grouper->program->calls.items[id]);
    vec_lengthen(&grouper->table.rows, name, 0);
    TimeRow *row = &grouper->table.rows.items[name - 1];
    row->name = names_text(&grouper->table.names, name);
    return row;
}

static void add_host_time(void *context, const CallRow *row) {
    TimeGrouper *grouper = context;
    int64_t work_ns = call_row_work_ns(grouper->program, row);
    if (work_ns) {
        Span span = {row->start_ns - grouper->program->calls.items[row->call].before_ns,
                     max64(row->end_ns, row->start_ns)};
        SpentTime *time = &row_for(grouper, row->call)->time;
        add_time(&time->host_ns, work_ns);
        time->host_path_ns += min64(time_on_path_ns(grouper->path, row->thread, span), work_ns);
    }
}

static void add_device_time(TimeGrouper *grouper, const Schedule *schedule) {
    bool *is_counted = NEW_ARRAY(bool, grouper->program->calls.count);
    vec_each (id, &schedule->tasks) {
        const Task *task = &schedule->tasks.items[id];
        if (task->start_ns != NO_TIME && task->end_ns != NO_TIME && task_does_work(task)) {
            TimeRow *row = row_for(grouper, task->call);
            row->tasks++;
            add_time(&row->time.device_ns, task->end_ns - task->start_ns);
            row->time.device_path_ns +=
                is_counted[task->call] ? 0 : grouper->path->task_ns_by_call[task->call];
            is_counted[task->call] = true;
        }
    }
    free(is_counted);
}

TimeTable attribution_group(const Attribution *attribution, const Program *program,
                            const Schedule *schedule, const CriticalPath *path, Grouping grouping) {
    if (!attribution->is_known) {
        return (TimeTable){0};
    }
    TimeGrouper grouper = {program, path, grouping, grouping_is_possible(program, grouping),
                           .by_scope = NEW_ARRAY(Name, program->scopes.count)};
    visit_all_calls(program, schedule, add_host_time, &grouper);
    add_device_time(&grouper, schedule);
    vec_sort(&grouper.table.rows,
             grouping == GROUP_BY_CAUSE ? compare_host_times : compare_all_times);
    free(grouper.by_scope);
    map_free(&grouper.by_likeness);
    text_free(&grouper.text);
    return grouper.table;
}

void time_table_free(TimeTable *table) {
    names_free(&table->names);
    vec_free(&table->rows);
}
