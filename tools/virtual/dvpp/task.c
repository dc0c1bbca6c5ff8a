#include "tools/virtual/dvpp/task.h"

#include "tools/virtual/guard.h"
#include "tools/virtual/scheduler.h"

#include <stdio.h>
#include <string.h>

MediaTask media_task_begin(RecordingEntry call) {
    DvppGeneration generation = dvpp_generation();
    LiveThread *self = library_enter();
    return (MediaTask){self, call, generation, .effect.tid = (uint32_t)self->tid};
}

bool media_require(MediaTask *task, bool holds, const char *format, ...) {
    if (!holds && !*task->broken_rule) {
        va_list arguments;
        va_start(arguments, format);
        (void)vsnprintf(task->broken_rule, sizeof task->broken_rule, format, arguments);
        va_end(arguments);
    }
    return holds;
}

static uint64_t larger_size(uint64_t field, PictureSize size) {
    PictureSize known = picture_size_unpack(field);
    return picture_size_is_valid(size.width, size.height) &&
                   size.width * size.height > known.width * known.height
               ? picture_size_pack(size)
               : field;
}

void media_task_add_picture(MediaTask *task, PictureSize from, PictureSize to) {
    task->entry.object = larger_size(task->entry.object, from);
    task->entry.other = larger_size(task->entry.other, to);
    task->entry.amount++;
}

bool media_task_use(MediaTask *task, BufferRole role, const void *data, uint64_t size_bytes) {
    const Allocation *allocation = translator_allocation(&session.translator, BITS(data));
    if (!allocation) {
        return media_require(task, false,
                             "%s is in no live allocation: is it host memory, or was it freed?",
                             role.name);
    }
    vec_push(role.is_written ? &task->writes : &task->reads,
             (RecordedBuffer){BITS(data), size_bytes});
    bool is_suitable = role.takes_any_memory || allocation->is_for_dvpp ||
                       (task->generation == DVPP_OF_A2 && allocation->is_on_device);
    uint64_t offset = BITS(data) - allocation->start;
    return media_require(task, is_suitable, "%s must come from acldvppMalloc", role.name) &&
           media_require(task,
                         offset + size_bytes <= translator_reach(&session.translator, allocation),
                         "%s has a size of %llu bytes, and its allocation has room for %llu",
                         role.name, (unsigned long long)size_bytes,
                         (unsigned long long)(allocation->size_bytes - offset)) &&
           media_require(task, BITS(data) % role.alignment_bytes == 0,
                         "the address of %s must be a multiple of %u", role.name,
                         role.alignment_bytes);
}

uint8_t *media_read_ahead(const void *data, size_t size_bytes) {
    const Schedule *schedule = engine_schedule(session.engine);
    uint8_t *copy = memory_zeroed(size_bytes + 1, 1);
    guard_lift(BITS(data));
    memcpy(copy, data, size_bytes);
    for (TaskId id = first_open_task(); id < schedule->tasks.count; id++) {
        const Task *task = &schedule->tasks.items[id];
        const LiveEffect *effect = effect_of(task->call);
        if (task->state >= TASK_DONE || !effect ||
            !op_copies(task_call(&session.program, task)->op)) {
            continue;
        }
        int64_t shift = (int64_t)(BITS(effect->to) - BITS(data));
        int64_t from = max64(shift, 0);
        int64_t until = min64(shift + (int64_t)effect->size_bytes, (int64_t)size_bytes);
        if (from < until) {
            guard_lift(BITS(effect->from));
            memcpy(copy + from, (const char *)effect->from + (from - shift),
                   (size_t)(until - from));
        }
    }
    return copy;
}

static void add_buffers(Text *payload, RecordedBuffers *buffers) {
    if (buffers->count) {
        text_add_bytes(payload, (const char *)buffers->items,
                       buffers->count * sizeof(RecordedBuffer));
    }
    vec_free(buffers);
}

Code media_task_submit(MediaTask *task) {
    Text payload = {0};
    task->entry.mode = task->reads.count;
    task->entry.option = task->writes.count;
    add_buffers(&payload, &task->reads);
    add_buffers(&payload, &task->writes);
    text_add(&payload, task->broken_rule);
    Code code = live_submit(task->thread, &task->entry,
                            BYTES(text_string(&payload), payload.length), &task->effect);
    library_leave(task->thread);
    text_free(&payload);
    return code;
}
