/* One call of DVPP on its way to becoming a task: its buffers, its size, and the first documented
 * rule that it breaks.
 *
 * The library that checks those rules is closed, and its messages appear in the device's log. So a
 * call that breaks one is taken to be accepted, and its task to fail. */
#pragma once

#include "model/cost/media.h"
#include "tools/virtual/dvpp/descriptors.h"
#include "tools/virtual/session.h"

/* The values of the figure dvpp_generation. */
typedef enum { DVPP_ABSENT, DVPP_OF_310, DVPP_OF_310P, DVPP_OF_A2 } DvppGeneration;

typedef VEC(RecordedBuffer) RecordedBuffers;

/* Between media_task_begin and media_task_submit, the thread is inside the library. */
typedef struct {
    LiveThread *thread;
    RecordingEntry entry;
    DvppGeneration generation;
    RecordedBuffers reads, writes;
    char broken_rule[256];
    LiveEffect effect;
} MediaTask;

/* The entry for the exported function that this is written in. */
#define MEDIA_CALL(name, queue)                                                                    \
    ((RecordingEntry){.api = API_##name, .caller = CALLER, .stream = BITS(queue)})

#define NULL_ARGUMENT "an argument is NULL"

/* Call these four from outside the library. */

DvppGeneration dvpp_generation(void);
/* Refuses the call if the device lacks the engine. */
Code media_check_engine(const char *function, uint64_t caller, MediaEngine engine);
/* Refuses the call unless the channel is open and may use the engine. */
Code media_check_channel(RecordingEntry call, const acldvppChannelDesc *channel,
                         MediaEngine engine);
Code media_refuse(RecordingEntry call, const char *reason);

MediaTask media_task_begin(RecordingEntry call);
/* Returns `holds`. If that is false, and no earlier rule is broken, the text becomes the reason. */
bool media_require(MediaTask *task, bool holds, const char *format, ...) PRINTF_LIKE(3, 4);
/* Adds a picture of the batch, with the sizes that it is read and written at. */
void media_task_add_picture(MediaTask *task, PictureSize from, PictureSize to);

typedef struct {
    const char *name; /* such as "the input" */
    bool is_written;
    bool takes_any_memory; /* that the runtime has allocated */
    uint32_t alignment_bytes;
} BufferRole;

/* Declares that the task uses the bytes. Returns false if they are not in suitable memory. */
bool media_task_use(MediaTask *task, BufferRole role, const void *data, uint64_t size_bytes);
/* Copies the bytes that the task will find there, which a queued copy may not have brought yet. The
 * range must have passed media_task_use, and the caller frees the copy. */
uint8_t *media_read_ahead(const void *data, size_t size_bytes);
Code media_task_submit(MediaTask *task);

/* memory.c */

/* These two are acldvppMalloc and acldvppFree, on behalf of that caller. */
Code dvpp_allocate(void **address, size_t size_bytes, uint64_t caller);
Code dvpp_release(void *address, uint64_t caller);
