/* Edits that stop the host from waiting for the device. */
#include "sim/dependencies/contention.h"
#include "sim/edit/editor.h"
#include "sim/edit/submission_queue.h"

/* Takes syncs out of the choice that no event can stand for, and says why. Returns how many. */
static uint32_t spare_syncs(Editor *editor) {
    Contention contention = contention_find(editor->program, &editor->flow);
    uint32_t failed = 0;
    uint32_t contended = 0;
    vec_each (id, &editor->flow.steps) {
        const FlowStep *step = &editor->flow.steps.items[id];
        if (editor->chosen[step->call] && (step->failed || contention.of_step[id])) {
            editor->chosen[step->call] = false;
            ++*(step->failed ? &failed : &contended);
        }
    }
    free(contention.of_lane);
    free(contention.of_step);
    /* Such a sync is how the program learns of a fault, and a stopped stream records no event. */
    if (failed) {
        editor_say(editor, "kept %s an error",
                   counted(failed, "sync that returns", "syncs that return").text);
    }
    if (contended) {
        editor_say(editor, "kept %s for work that another thread may not have submitted yet",
                   counted(contended, "sync that waits", "syncs that wait").text);
    }
    return failed + contended;
}

/* Replaces the chosen syncs with events, and returns how many waits the program then needs. */
static uint32_t convert_syncs(Editor *editor) {
    mark_parts_of_syncs(editor->program, &editor->flow, editor->chosen);
    OrderToKeep order = editor_order(editor, editor->chosen);
    Rewrite rewrite = editor_rewrite(editor);
    rewrite_keep_order(&rewrite, &order);
    rewrite_apply(&rewrite);
    order_to_keep_free(&order);
    return rewrite.waits_added;
}

bool edit_drop_sync(Editor *editor, const Edit *edit) {
    if (!editor_follow(editor, &edit->select, AMONG_SYNCS)) {
        return false;
    }
    Rewrite rewrite = editor_rewrite(editor);
    mark_parts_of_syncs(editor->program, &editor->flow, editor->chosen);
    vec_each (id, &editor->flow.steps) {
        if (editor->chosen[editor->flow.steps.items[id].call]) {
            rewrite_erase(&rewrite, id);
        }
    }
    rewrite_apply(&rewrite);
    editor_say(editor, "dropped %s", counted(editor->selection.count, "sync", "syncs").text);
    editor_assume(editor, "nothing after a dropped sync, on the host or another stream, needs what "
                          "it waited for");
    return true;
}

bool edit_sync_to_event(Editor *editor, const Edit *edit) {
    if (!editor_follow(editor, &edit->select, AMONG_SYNCS)) {
        return false;
    }
    uint32_t count = editor->selection.count - spare_syncs(editor);
    if (!count) {
        return true;
    }
    uint32_t waits = convert_syncs(editor);
    editor_say(editor, "replaced %s with %s", counted(count, "sync", "syncs").text,
               counted(waits, "event wait", "event waits").text);
    editor_assume(editor, "host work that names no buffer does not need the results that those "
                          "syncs waited for");
    return true;
}

static void mark_pageable(const Program *program, Ref buffer, bool *pinned) {
    pinned[buffer] = buffer && program->objects.items[buffer].variety == MEMORY_PAGEABLE;
}

/* Spells each chosen copy that blocks as an async copy and a sync, whose ids go to `syncs`. Pinning
 * a buffer frees its other async copies too, so they keep their syncs. */
static void split_copies(Editor *editor, const bool *pinned, Ids *syncs) {
    Program *program = editor->program;
    Rewrite rewrite = editor_rewrite(editor);
    Ids streams = {0};
    vec_lengthen(&streams, editor->flow.contexts.count, 0);
    vec_each (id, &editor->flow.steps) {
        const FlowStep *step = &editor->flow.steps.items[id];
        Call call = *step_call(program, step);
        bool blocks = call.op == OP_COPY && editor->chosen[step->call] && step->context != NONE;
        if (blocks) {
            Ref *stream = &streams.items[step->context];
            *stream = *stream ? *stream : rewrite_new_stream(&rewrite, id, "copies");
            call.op = OP_COPY_ASYNC;
            call.stream = *stream;
            call.host_ns = NO_TIME;
            *step_call(program, step) = call;
        }
        if (blocks || (step_is_queued(step) && step->drains &&
                       (pinned[call.object] || pinned[call_detail(program, &call)->other]))) {
            Call sync = call_make(OP_SYNC_STREAM);
            sync.stream = call.stream;
            rewrite_after(&rewrite, id, sync);
            if (editor->chosen[step->call]) {
                vec_push(syncs, program->calls.count - 1);
            }
        }
    }
    rewrite_apply(&rewrite);
    vec_free(&streams);
}

bool edit_async_copies(Editor *editor, const Edit *edit) {
    if (!editor_follow(editor, &edit->select, AMONG_COPIES)) {
        return false;
    }
    Program *program = editor->program;
    uint32_t object_count = program->objects.count;
    bool *pinned = NEW_ARRAY(bool, object_count);
    vec_each (i, &editor->selection) {
        const Call *call = &program->calls.items[editor->selection.items[i].call];
        mark_pageable(program, call->object, pinned);
        mark_pageable(program, call_detail(program, call)->other, pinned);
    }
    Ids syncs = {0};
    split_copies(editor, pinned, &syncs);
    uint32_t pinned_count = 0;
    for (Ref ref = 0; ref < object_count; ref++) {
        if (pinned[ref]) {
            program->objects.items[ref].variety = MEMORY_PINNED;
            pinned_count++;
        }
    }
    free(pinned);
    bool ok = !syncs.count || editor_follow(editor, NULL, AMONG_SYNCS);
    if (ok && syncs.count) {
        free(editor->chosen);
        editor->chosen = NEW_ARRAY(bool, program->calls.count);
        vec_each (i, &syncs) {
            editor->chosen[syncs.items[i]] = true;
        }
        spare_syncs(editor);
        uint32_t waits = convert_syncs(editor);
        editor_say(editor, "made %s async, pinning %s and adding %s",
                   counted(syncs.count, "copy", "copies").text,
                   counted(pinned_count, "buffer", "buffers").text,
                   counted(waits, "wait", "waits").text);
        editor_assume(editor,
                      "host work that names no buffer does not touch what those copies move");
    } else if (ok) {
        editor_say(editor, "changed nothing: none of those copies blocks the host");
    }
    vec_free(&syncs);
    return ok;
}
