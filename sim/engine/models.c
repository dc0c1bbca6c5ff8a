#include "sim/engine/calls.h"
#include "sim/engine/phrases.h"

static Code unsupported(Engine *engine, const Thread *thread) {
    engine_fail(engine, place_of(engine, thread->row.call), "the engine cannot run models");
    return CODE_OK;
}
Code call_load_model(Engine *engine, Thread *thread) { return unsupported(engine, thread); }
Code call_unload_model(Engine *engine, Thread *thread) { return unsupported(engine, thread); }
Code call_set_batch(Engine *engine, Thread *thread) { return unsupported(engine, thread); }
Code call_set_image_size(Engine *engine, Thread *thread) { return unsupported(engine, thread); }
Code call_set_dims(Engine *engine, Thread *thread) { return unsupported(engine, thread); }
Code call_set_shape(Engine *engine, Thread *thread) { return unsupported(engine, thread); }
Code call_set_aipp(Engine *engine, Thread *thread) { return unsupported(engine, thread); }
Code call_execute(Engine *engine, Thread *thread) { return unsupported(engine, thread); }
Code call_execute_async(Engine *engine, Thread *thread) { return unsupported(engine, thread); }
