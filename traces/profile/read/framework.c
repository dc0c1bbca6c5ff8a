#include "traces/profile/read/framework.h"

#include "sim/program/scopes.h"
#include "traces/profile/read/capture.h"
#include "traces/profile/read/python_frames.h"

#include <ctype.h>

#define MODULE_PREFIX "nn.Module: "

int64_t step_number_after(const char *prefix, TextSlice name) {
    size_t skip = strlen(prefix);
    int64_t number = 0;
    bool matches =
        name.length > skip && memcmp(name.bytes, prefix, skip) == 0 &&
        decimal_parse(name.bytes + skip, name.length - skip, 0, &number) == name.length - skip;
    return matches ? number : -1;
}

bool step_marks_add(StepMarks *marks, int64_t number, int64_t start_ns, int64_t end_ns) {
    if (number < 0 || number > STEP_NUMBER_LIMIT || !capture_times_are_sane(start_ns, end_ns)) {
        return false;
    }
    vec_push(marks, (StepMark){start_ns, end_ns, step_tag(number)});
    return true;
}

static Name shapes_name(Names *names, TextSlice shapes) {
    Text text = {0};
    for (size_t i = 0; i < shapes.length; i++) {
        if (!isspace((unsigned char)shapes.bytes[i])) {
            text_add_char(&text, shapes.bytes[i]);
        }
    }
    Name name = names_add(names, text_string(&text));
    text_free(&text);
    return name;
}

static Name stack_name(FrameworkEvents *framework, Names *names, TextSlice stack) {
    uint64_t hash = hash_bytes(stack.bytes, stack.length);
    Name name = map_get(&framework->stacks_by_hash, hash);
    if (name == NONE) {
        Text kept = {0};
        python_stack_keep_own(stack, &kept);
        name = names_add(names, text_string(&kept));
        map_put(&framework->stacks_by_hash, hash, name);
        text_free(&kept);
    }
    return name;
}

void framework_add(FrameworkEvents *framework, Names *names, const FrameworkRecord *record) {
    TextSlice name = record->name;
    if (!capture_times_are_sane(record->start_ns, record->end_ns) ||
        record->end_ns == record->start_ns ||
        step_marks_add(&framework->host_steps, step_number_after("ProfilerStep#", name),
                       record->start_ns, record->end_ns)) {
        return;
    }
    ScopeKind kind = record->source == FROM_OPERATOR ? SCOPE_OPERATOR : SCOPE_RANGE;
    if (SLICE_STARTS(name, MODULE_PREFIX)) {
        kind = SCOPE_MODULE;
        name = (TextSlice){name.bytes + strlen(MODULE_PREFIX), name.length - strlen(MODULE_PREFIX)};
    } else if (record->source == FROM_PYTHON) {
        if (python_frame_owner(name) != FRAME_USER) {
            return;
        }
        kind = SCOPE_FUNCTION;
    }
    FrameworkEvent event = {.start_ns = record->start_ns,
                            .end_ns = record->end_ns,
                            .name = names_add_bytes(names, name.bytes, name.length),
                            .input_shapes = shapes_name(names, record->input_shapes),
                            .stack = stack_name(framework, names, record->stack),
                            .sequence = capture_id(record->sequence),
                            .thread = record->thread,
                            .kind = (uint8_t)kind,
                            .is_backward = record->forward_thread > 0};
    vec_push(&framework->events, event);
}

void framework_rename(FrameworkEvents *framework, const Name *names) {
    vec_each (i, &framework->events) {
        FrameworkEvent *event = &framework->events.items[i];
        event->name = names[event->name];
        event->input_shapes = names[event->input_shapes];
        event->stack = names[event->stack];
    }
}

FrameworkEvents framework_clone(const FrameworkEvents *framework) {
    FrameworkEvents copy = {0};
    vec_clone(&copy.events, &framework->events);
    vec_clone(&copy.host_steps, &framework->host_steps);
    vec_clone(&copy.device_steps, &framework->device_steps);
    return copy;
}

void framework_free(FrameworkEvents *framework) {
    vec_free(&framework->events);
    vec_free(&framework->host_steps);
    vec_free(&framework->device_steps);
    map_free(&framework->stacks_by_hash);
}
