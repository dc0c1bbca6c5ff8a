#include "tools/virtual/outside.h"

#include "tools/virtual/probe.h"
#include "tools/virtual/threads.h"

/* How long the others wait for a thread that computes, or that is in input or output. */
#define COMPUTING_LIMIT_NS (200 * NS_PER_MS)
#define ELSEWHERE_LIMIT_NS (20 * NS_PER_MS)

enum {
    /* A thread that has never called the runtime is ignored once it has been passed this often. */
    DORMANT_PASSES = 1000,
    /* Each time that a thread computes past its limit, as a spinning one does, the limit halves. */
    MOST_HALVINGS = 6
};

static bool keeps_computing(LiveThread *thread) {
    int64_t cpu_ns = probe_cpu_ns(thread->tid);
    thread->cpu_base_ns = thread->cpu_base_ns == NO_TIME ? cpu_ns : thread->cpu_base_ns;
    if (cpu_ns - thread->cpu_base_ns < COMPUTING_LIMIT_NS >> thread->times_outrun) {
        return false;
    }
    thread->times_outrun += !thread->is_away && thread->times_outrun < MOST_HALVINGS;
    return true;
}

static bool stays_elsewhere(LiveThread *thread) {
    int64_t now_ns = real_now_ns();
    thread->asleep_since_ns = thread->asleep_since_ns == NO_TIME ? now_ns : thread->asleep_since_ns;
    return thread->is_away || now_ns - thread->asleep_since_ns >= ELSEWHERE_LIMIT_NS;
}

static bool is_on_its_way(const LiveThread *thread) {
    return thread->in_library || __atomic_load_n(&thread->is_pausing, __ATOMIC_RELAXED) ||
           __atomic_load_n(&thread->is_arriving, __ATOMIC_SEQ_CST) ||
           __atomic_load_n(&session.strangers_arriving, __ATOMIC_SEQ_CST);
}

static bool can_pass(LiveThread *thread, ProbeState state) {
    if (state == PROBE_RUNNING ? !keeps_computing(thread)
                               : state == PROBE_ELSEWHERE && !stays_elsewhere(thread)) {
        return false;
    }
    thread->cpu_base_ns = state == PROBE_RUNNING ? thread->cpu_base_ns : NO_TIME;
    session.pace.is_held |= thread->has_called && state != PROBE_WAITING;
    /* It may be asleep on the library's own lock. */
    return !is_on_its_way(thread);
}

/* Whether no running thread needs waiting for. Counts those that it had to ask the kernel about. */
static bool pass_running_threads(uint32_t *probed) {
    vec_each (i, &session.threads) {
        const LiveThread *thread = session.threads.items[i];
        if (thread->state == LIVE_RUNNING && is_on_its_way(thread)) {
            return false;
        }
    }
    for (uint32_t i = session.threads.count; i-- > 0;) {
        LiveThread *thread = session.threads.items[i];
        bool is_dormant = !thread->has_called && thread->times_passed > DORMANT_PASSES;
        if (thread->state != LIVE_RUNNING || is_dormant) {
            continue;
        }
        ProbeState state = probe_thread(thread->tid).state;
        ++*probed;
        if (state == PROBE_GONE) {
            thread_remove(thread);
        } else if (!can_pass(thread, state)) {
            return false;
        }
    }
    return true;
}

bool outside_is_quiet(void) {
    bool was_paced = session.pace.is_held;
    uint32_t probed = 0;
    session.pace.is_held = false;
    /* A second pass catches a thread that a later one woke before falling asleep itself. */
    if (!pass_running_threads(&probed) || (probed > 1 && !pass_running_threads(&probed))) {
        session.pace.is_held = was_paced;
        return false;
    }
    for (uint32_t i = 0; probed && i < session.threads.count; i++) {
        LiveThread *thread = session.threads.items[i];
        thread->is_away |= thread->state == LIVE_RUNNING;
        thread->times_passed += thread->state == LIVE_RUNNING;
    }
    if (session.pace.is_held && !was_paced) {
        session.pace.from_ns = engine_now_ns(session.engine);
        session.pace.from_real_ns = real_now_ns();
    }
    return true;
}

int64_t outside_limit_ns(void) {
    const Pace *pace = &session.pace;
    return pace->is_held ? pace->from_ns + real_now_ns() - pace->from_real_ns : INT64_MAX;
}
