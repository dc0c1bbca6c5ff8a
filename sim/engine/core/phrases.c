#include "sim/engine/core/phrases.h"

const char *phrase(Engine *engine, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Name name = names_vprintf(&engine->phrases, format, arguments);
    va_end(arguments);
    return names_text(&engine->phrases, name);
}

static const char *ranked_phrase(Engine *engine, const char *kind, const char *name,
                                 uint32_t rank) {
    if (engine->program->ranks.count == 1) {
        return phrase(engine, "%s '%s'", kind, name);
    }
    return phrase(engine, "%s '%s' of rank %u", kind, name,
                  engine->program->ranks.items[rank].number);
}

const char *stream_phrase(Engine *engine, uint32_t stream) {
    const StreamRow *row = &engine->schedule.streams.items[stream];
    return ranked_phrase(engine, "stream", row->name, row->rank);
}

const char *thread_phrase(Engine *engine, uint32_t thread) {
    const ThreadRow *row = &engine->schedule.threads.items[thread];
    return ranked_phrase(engine, "thread", row->name, row->rank);
}

const char *actor_phrase(Engine *engine, Actor actor) {
    return actor.is_thread ? thread_phrase(engine, actor.index)
                           : stream_phrase(engine, actor.index);
}

const char *task_stream_phrase(Engine *engine, TaskId task) {
    return stream_phrase(engine, task_at(engine, task)->stream);
}

const char *object_phrase(Engine *engine, Ref object) {
    return phrase(engine, "%s '%s'", OBJECT_KIND_WORDS[engine->program->objects.items[object].kind],
                  object_name(engine->program, object));
}

const char *context_phrase(Engine *engine, uint32_t context) {
    const Context *state = context_at(engine, context);
    if (state->object) {
        return object_phrase(engine, state->object);
    }
    return phrase(engine, "the default context of device %u", card_at(engine, state->card)->number);
}

const char *task_phrase(Engine *engine, TaskId task) {
    const Call *call = call_at(engine, task_at(engine, task)->call);
    TaskKind kind = task_at(engine, task)->kind;
    if (call->op == OP_VALUE_WRITE) {
        return phrase(engine, "the write to %s", object_phrase(engine, call->object));
    }
    if (call->object && (kind == TASK_RECORD || kind == TASK_WAIT || kind == TASK_RESET)) {
        return phrase(engine, "the %s %s %s", TASK_KIND_WORDS[kind],
                      kind == TASK_WAIT ? "for" : "of", object_phrase(engine, call->object));
    }
    return phrase(engine, "%s '%s'", kind == TASK_OTHER ? "task" : TASK_KIND_WORDS[kind],
                  call_task_name(engine->program, call));
}

const char *code_phrase(Engine *engine, Code code) {
    const char *name = code_vendor_name(code);
    return name ? phrase(engine, "%d (%s)", code, name) : phrase(engine, "%d", code);
}

const char *call_phrase(const Engine *engine, CallId call) {
    const Call *made = call_at(engine, call);
    return engine->program->input->is_authored ? CALL_OP_INFO[made->op].word
                                               : call_api_name(engine->program, made);
}

const char *line_phrase(Engine *engine, CallId call) {
    if (call == NONE || !call_at(engine, call)->line) {
        return "";
    }
    Place place = place_of(engine, call);
    return detail_at(engine, call)->file ? phrase(engine, " (%s:%u)", place.file, place.line)
                                         : phrase(engine, " (line %u)", place.line);
}

Place place_of(const Engine *engine, CallId call) {
    return call == NONE ? (Place){0} : call_place(engine->program, call_at(engine, call));
}

Place task_place(const Engine *engine, TaskId task) {
    return place_of(engine, task == NONE ? NONE : task_at(engine, task)->call);
}

/* Findings are merged by line, since an unrolled loop or a live program repeats lines. */
static uint64_t finding_key(const Engine *engine, FindingKind kind, Code code, CallId call) {
    const Call *made = call_at(engine, call);
    uint64_t place =
        made->line ? map_key(detail_at(engine, call)->file, made->line) : map_key(NONE, call);
    return mix64(place) ^ map_key((uint32_t)code, (uint32_t)kind << 8 | made->op);
}

uint32_t reported_finding(const Engine *engine, FindingKind kind, Code code, CallId call) {
    return map_get(&engine->findings_seen, finding_key(engine, kind, code, call));
}

Finding *report_once(Engine *engine, FindingKind kind, Code code, CallId call, const char *format,
                     ...) {
    Findings *findings = &engine->schedule.findings;
    uint32_t earlier = reported_finding(engine, kind, code, call);
    if (earlier != NONE) {
        findings->items[earlier].times++;
        return NULL;
    }
    map_put(&engine->findings_seen, finding_key(engine, kind, code, call), findings->count);
    va_list arguments;
    va_start(arguments, format);
    char *message = string_vprintf(format, arguments);
    va_end(arguments);
    Finding *finding = findings_add(findings, kind, code, place_of(engine, call), "%s", message);
    free(message);
    return finding;
}

Code refuse(Engine *engine, const Thread *thread, Code code, const char *help, const char *format,
            ...) {
    va_list arguments;
    va_start(arguments, format);
    char *why = string_vprintf(format, arguments);
    va_end(arguments);
    Finding *finding =
        report_once(engine, FINDING_API_ERROR, code, thread->row.call, "%s returns %s: %s",
                    call_phrase(engine, thread->row.call), code_phrase(engine, code), why);
    if (finding && help) {
        finding_set_help(finding, "%s", help);
    }
    free(why);
    return code;
}

Code require_feature(Engine *engine, const Thread *thread, Figure feature, const char *what) {
    if (thread->figures[feature]) {
        return CODE_OK;
    }
    return refuse(engine, thread, CODE_NOT_SUPPORTED, NULL, "%s has no %s",
                  engine->program->device.name, what);
}

Code refuse_object(Engine *engine, const Thread *thread, Ref object, ObjectKind kind) {
    const ObjectState *state = object_at(engine, object);
    if (object == 0) {
        return refuse(engine, thread, CODE_INVALID_PARAM, NULL,
                      "it needs a %s of the program's own, not NULL or the default",
                      OBJECT_KIND_WORDS[kind]);
    }
    if (state->kind != kind) {
        return refuse(engine, thread, CODE_INVALID_HANDLE, NULL, "%s is no %s",
                      object_phrase(engine, object), OBJECT_KIND_WORDS[kind]);
    }
    if (state->life == LIFE_DESTROYED) {
        return refuse(engine, thread, CODE_INVALID_HANDLE, NULL, "%s has been destroyed%s",
                      object_phrase(engine, object), line_phrase(engine, state->changed_by));
    }
    return refuse(engine, thread, CODE_INVALID_HANDLE, NULL, "%s has not been created",
                  object_phrase(engine, object));
}
