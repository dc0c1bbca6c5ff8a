/* The translator's own state: its threads, and what it learns when a call returns. */
#include "traces/recording/api_rules.h"
#include "traces/recording/translate_parts.h"

#include <string.h>

const char *payload_text(const RecordingEntry *entry, const char *payload, unsigned position) {
    size_t start = 0;
    while (start < entry->payload_bytes) {
        const char *end = memchr(payload + start, 0, entry->payload_bytes - start);
        if (!end || position-- == 0) {
            return end ? payload + start : "";
        }
        start = (size_t)(end - payload) + 1;
    }
    return "";
}

void translator_init(Translator *translator, Program *program, uint32_t rank,
                     bool knows_all_handles) {
    *translator =
        (Translator){.program = program, .rank = rank, .knows_all_handles = knows_all_handles};
    /* Signals between threads only keep an order that was seen, so they must add no time. */
    vec_push(&program->ranks.items[rank].figures, (FigureSetting){FIGURE_THREAD_WAKEUP, 0});
}

void translator_free(Translator *translator) {
    translator_free_models(translator);
    vec_each (i, &translator->host_threads) {
        vec_free(&translator->host_threads.items[i].next.accesses);
        vec_free(&translator->host_threads.items[i].transfer_group.transfers);
    }
    vec_free(&translator->host_threads);
    vec_free(&translator->allocations);
    vec_free(&translator->subscriptions);
    map_free(&translator->threads_by_handle);
    map_free(&translator->objects_by_handle);
    map_free(&translator->default_contexts);
    map_free(&translator->kernel_names);
    map_free(&translator->binary_numbers);
    map_free(&translator->communicators_by_handle);
    map_free(&translator->taken_names);
}

uint32_t translator_host_thread(Translator *translator, uint64_t handle) {
    uint32_t host_thread = map_get(&translator->threads_by_handle, handle);
    if (host_thread == NONE) {
        host_thread = translator->host_threads.count;
        vec_push(&translator->host_threads,
                 (TranslatedThread){.thread = NONE, .next.duration_ns = NO_TIME});
        map_put(&translator->threads_by_handle, handle, host_thread);
    }
    return host_thread;
}

void translator_forget_thread(Translator *translator, uint64_t handle) {
    map_remove(&translator->threads_by_handle, handle);
}

uint32_t translator_thread(Translator *translator, uint32_t host_thread) {
    TranslatedThread *translated = &translator->host_threads.items[host_thread];
    Program *program = translator->program;
    if (translated->thread == NONE) {
        Name name = translated->name ? translated->name
                                     : unique_name(translator, OBJECT_THREAD,
                                                   translated->is_main ? "main" : NULL);
        translated->thread =
            program_add_thread(program, translator->rank, program_text(program, name));
        program->threads.items[translated->thread].has_context = false;
        program->blocks.items[program->threads.items[translated->thread].body].open = true;
    }
    return translated->thread;
}

CallId translator_add_call(Translator *translator, BlockId block, Translation *translation) {
    Program *program = translator->program;
    vec_each (i, &translation->first_calls) {
        vec_push(&program->blocks.items[block].calls, translation->first_calls.items[i]);
    }
    vec_free(&translation->first_calls);
    uint32_t *last = &translator->last_details[translation->call.op];
    if (memcmp(&program->details.items[*last], &translation->detail, sizeof(CallDetail)) != 0) {
        *last = program_add_detail(program, translation->detail);
    }
    translation->call.detail = *last;
    return program_add_call(program, block, translation->call);
}

static void note_subscription(Translator *translator, const RecordingEntry *entry, uint32_t bit,
                              bool on) {
    Ref stream = translator_find(translator, entry->stream, OBJECT_STREAM);
    vec_lengthen(&translator->subscriptions, stream + 1, 0);
    uint32_t *bits = &translator->subscriptions.items[stream];
    *bits = on ? *bits | bit : *bits & ~bit;
}

/* An entry means something only within its binary, and most binaries have an entry 0. */
static char *name_by_entry(Translator *translator, const RecordingEntry *entry) {
    uint32_t binary = map_get(&translator->binary_numbers, entry->object);
    if (binary == NONE) {
        binary = ++translator->binary_count;
        map_put(&translator->binary_numbers, entry->object, binary);
    }
    unsigned long long number = entry->amount;
    return binary == 1 ? string_printf("kernel_%llu", number)
                       : string_printf("kernel_%llu_of_binary%u", number, binary);
}

static void note_kernel(Translator *translator, const RecordingEntry *entry, const char *payload) {
    char *name = entry->api == API_aclrtBinaryGetFunction
                     ? string_copy(payload_text(entry, payload, 0))
                     : name_by_entry(translator, entry);
    map_put(&translator->kernel_names, entry->value, names_add(&translator->program->names, name));
    free(name);
}

static void note_context(Translator *translator, TranslatedThread *host_thread,
                         const RecordingEntry *entry, Ref created) {
    Ref context = created ? created : translator_find(translator, entry->object, OBJECT_CONTEXT);
    uint32_t device = entry->api == API_aclrtSetCurrentContext
                          ? map_get(&translator->default_contexts, entry->object)
                          : (uint32_t)entry->amount;
    host_thread->context = context;
    host_thread->device = device == NONE ? host_thread->device : device;
    if (created) {
        map_remove(&translator->default_contexts, entry->value);
    }
}

void translate_return(Translator *translator, uint32_t host_thread, const RecordingEntry *entry,
                      const char *payload, Ref created) {
    TranslatedThread *translated = &translator->host_threads.items[host_thread];
    Rule rule = entry->api < API_LIMIT ? API_RULES[entry->api] : (Rule){0};
    if (rule.traits & MODEL || is_aipp_call(entry->api)) {
        translate_model_return(translator, entry, created);
        return;
    }
    if (rule.traits & HCCL) {
        translate_hccl_return(translator, entry);
        return;
    }
    if (is_registration(entry->api)) {
        translate_registration_return(translator, entry, created);
        return;
    }
    if (created) {
        map_put(&translator->objects_by_handle, entry->value, created);
    }
    if (rule.op == OP_MALLOC) {
        bool is_on_device = translator->program->objects.items[created].variety == MEMORY_DEVICE;
        add_allocation(translator, (Allocation){entry->value, entry->amount, created, is_on_device,
                                                .is_for_dvpp = entry->api == API_acldvppMalloc});
    } else if (rule.op == OP_FREE) {
        remove_allocation(translator, entry->object);
    }
    switch (entry->api) {
    case API_aclrtSetDevice:
    case API_aclrtCreateContext:
    case API_aclrtSetCurrentContext:
        note_context(translator, translated, entry, created);
        break;
    case API_aclrtGetCurrentContext:
        if (!translated->context && translated->device != NONE) {
            map_put(&translator->default_contexts, entry->value, translated->device);
        }
        break;
    case API_aclrtCtxGetCurrentDefaultStream:
        map_put(&translator->objects_by_handle, entry->value, 0);
        break;
    case API_aclrtSubscribeReport:
    case API_aclrtUnSubscribeReport:
        note_subscription(translator, entry, SUBSCRIBED_REPORTS, rule.op == OP_SUBSCRIBE);
        break;
    case API_aclrtSubscribeHostFunc:
    case API_aclrtUnSubscribeHostFunc:
        note_subscription(translator, entry, SUBSCRIBED_HOST_FUNCS,
                          entry->api == API_aclrtSubscribeHostFunc);
        break;
    case API_aclrtMapMem:
        add_allocation(translator,
                       (Allocation){entry->object, entry->amount,
                                    translator_find(translator, entry->other, OBJECT_BUFFER),
                                    .is_on_device = true, .is_mapping = true});
        break;
    case API_aclrtUnmapMem:
        remove_allocation(translator, entry->object);
        break;
    case API_aclrtBinaryUnLoad:
        map_remove(&translator->binary_numbers, entry->object);
        break;
    case API_aclrtBinaryGetFunction:
    case API_aclrtBinaryGetFunctionByEntry:
        note_kernel(translator, entry, payload);
        break;
    default:
        break;
    }
}
