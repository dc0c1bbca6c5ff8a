#include "tools/virtual/guard.h"

#include "tools/virtual/scheduler.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

enum { FRAME_LIMIT = 24 };

/* One end of queued copies that lies in pinned memory. Equal ones share an entry. */
typedef struct {
    uint64_t start, size_bytes;
    bool is_written;
    uint32_t open_tasks;
    uint64_t caller; /* of the latest */
} CopyEnd;

/* An access by the program. A page fault does not tell whether it was a read or a write. */
typedef struct {
    uint64_t start, size_bytes;
    bool only_reads, is_fault;
    uint64_t place; /* the code address at which its call stack starts */
} HostTouch;

typedef VEC(uint64_t) Addresses;

static struct {
    bool is_on; /* Atomic. */
    bool is_all_lifted;
    uint64_t page_bytes;
    struct sigaction earlier;
    VEC(CopyEnd) ends;
    Addresses lifted;
    /* Allocations that the program was let into. They stay open until the library next changes any
     * protection, so that the access can be repeated. */
    Addresses excused;
} guard;

bool guard_is_on(void) { return __atomic_load_n(&guard.is_on, __ATOMIC_RELAXED); }

static bool overlaps(uint64_t start, uint64_t size_bytes, const CopyEnd *end) {
    return start < end->start + end->size_bytes && end->start < start + size_bytes;
}

static uint64_t page_of(uint64_t address) { return address - address % guard.page_bytes; }

static void set_protection(uint64_t start, uint64_t size_bytes, int protection) {
    mprotect(pointer_from_bits(page_of(start)), start + size_bytes - page_of(start), protection);
}

/* Registered memory shares its pages with the program's other data, so it is left alone. */
static const Allocation *guarded_allocation(uint64_t address) {
    const Allocation *allocation = translator_allocation(&session.translator, address);
    return allocation && !allocation->is_registered ? allocation : NULL;
}

static void unprotect(const Allocation *allocation) {
    set_protection(allocation->start, allocation->size_bytes, PROT_READ | PROT_WRITE);
}

static void protect_ends(const Allocation *allocation, bool written) {
    vec_each (i, &guard.ends) {
        const CopyEnd *end = &guard.ends.items[i];
        if (end->is_written == written &&
            overlaps(allocation->start, allocation->size_bytes, end)) {
            set_protection(end->start, end->size_bytes, written ? PROT_NONE : PROT_READ);
        }
    }
}

static void protect(const Allocation *allocation) {
    if (allocation->is_on_device) {
        set_protection(allocation->start, allocation->size_bytes, PROT_NONE);
        return;
    }
    unprotect(allocation);
    protect_ends(allocation, false);
    protect_ends(allocation, true);
}

static void for_each_allocation(void (*change)(const Allocation *)) {
    vec_each (i, &session.translator.allocations) {
        if (!session.translator.allocations.items[i].is_registered) {
            change(&session.translator.allocations.items[i]);
        }
    }
}

void guard_lift(uint64_t address) {
    if (guard_is_on() && !guard.is_all_lifted) {
        const Allocation *allocation = guarded_allocation(address);
        if (allocation) {
            unprotect(allocation);
        }
        vec_push(&guard.lifted, address);
    }
}

void guard_lift_all(void) {
    if (guard_is_on() && !guard.is_all_lifted) {
        guard.is_all_lifted = true;
        for_each_allocation(unprotect);
    }
}

static void protect_each(Addresses *addresses) {
    vec_each (i, addresses) {
        const Allocation *allocation = guarded_allocation(addresses->items[i]);
        if (allocation) {
            protect(allocation);
        }
    }
    addresses->count = 0;
}

void guard_restore(void) {
    if (guard.is_all_lifted) {
        for_each_allocation(protect);
        guard.is_all_lifted = false;
        guard.lifted.count = guard.excused.count = 0;
    } else if (guard.lifted.count) {
        protect_each(&guard.lifted);
        protect_each(&guard.excused);
    }
}

static void remove_end(uint32_t position) {
    vec_push(&guard.lifted, guard.ends.items[position].start);
    guard.ends.items[position] = guard.ends.items[--guard.ends.count];
}

void guard_release(uint64_t start, uint64_t size_bytes) {
    if (!guard_is_on()) {
        return;
    }
    set_protection(start, size_bytes, PROT_READ | PROT_WRITE);
    for (uint32_t i = guard.ends.count; i-- > 0;) {
        if (overlaps(start, size_bytes, &guard.ends.items[i])) {
            remove_end(i);
        }
    }
}

static CopyEnd *find_end(const void *start, uint64_t size_bytes, bool is_written) {
    vec_each (i, &guard.ends) {
        CopyEnd *end = &guard.ends.items[i];
        if (end->start == BITS(start) && end->size_bytes == size_bytes &&
            end->is_written == is_written) {
            return end;
        }
    }
    return NULL;
}

static void open_end(const LiveEffect *copy, const void *start, bool is_written) {
    const Allocation *allocation = guarded_allocation(BITS(start));
    if (!allocation || allocation->is_on_device) {
        return;
    }
    CopyEnd *end = find_end(start, copy->size_bytes, is_written);
    if (!end) {
        vec_push(&guard.ends, (CopyEnd){BITS(start), copy->size_bytes, is_written});
        end = vec_last(&guard.ends);
    }
    end->open_tasks++;
    end->caller = copy->caller;
    vec_push(&guard.lifted, end->start);
}

static void close_end(const LiveEffect *copy, const void *start, bool is_written) {
    CopyEnd *end = find_end(start, copy->size_bytes, is_written);
    if (end && end->open_tasks) {
        end->open_tasks--;
    }
}

void guard_copy_queued(const LiveEffect *copy) {
    if (guard_is_on() && copy) {
        open_end(copy, copy->from, false);
        open_end(copy, copy->to, true);
    }
}

void guard_copy_ended(const LiveEffect *copy) {
    if (copy) {
        close_end(copy, copy->from, false);
        close_end(copy, copy->to, true);
    }
}

void guard_forget_ended_copies(void) {
    for (uint32_t i = guard.ends.count; i-- > 0;) {
        if (!guard.ends.items[i].open_tasks) {
            remove_end(i);
        }
    }
}

typedef enum { OWNER_PROGRAM, OWNER_SYSTEM, OWNER_LIBRARY } CodeOwner;

static CodeOwner code_owner(const void *address) {
    Dl_info code;
    Dl_info own;
    if (!dladdr(address, &code) || !dladdr(&guard, &own)) {
        return OWNER_SYSTEM;
    }
    bool is_system = string_starts_with(code.dli_fname, "/lib") ||
                     string_starts_with(code.dli_fname, "/usr/lib");
    return code.dli_fbase == own.dli_fbase ? OWNER_LIBRARY
           : is_system                     ? OWNER_SYSTEM
                                           : OWNER_PROGRAM;
}

/* Logs the program's frames and then the mistake. A runtime call may read device memory before it
 * takes the lock, and that is no mistake. */
static void log_touch(const LiveThread *self, HostTouch touch, RecordingEntry mistake) {
    void *frames[FRAME_LIMIT];
    int count = backtrace(frames, FRAME_LIMIT);
    int first = 0;
    while (first < count && BITS(frames[first]) != touch.place) {
        first++;
    }
    for (; first < count && code_owner(frames[first]) != OWNER_PROGRAM; first++) {
        if (code_owner(frames[first]) == OWNER_LIBRARY) {
            return;
        }
    }
    for (int i = first; i < count && code_owner(frames[i]) == OWNER_PROGRAM; i++) {
        /* The frame that a signal interrupted has the address of its instruction, not the next. */
        bool was_interrupted = i > 0 && BITS(frames[i - 1]) == touch.place && touch.is_fault;
        live_mark(self,
                  (RecordingEntry){.api = MARK_FRAME, .caller = BITS(frames[i]) + was_interrupted},
                  NULL);
    }
    live_mark(self, mistake, NULL);
    if (session.reports_itself) {
        session_say("the host touched guarded memory; 'aclsim exec --guard' shows where");
    }
}

/* The copy that the touch conflicts with, or NULL. A callback is ordered with the copies around it,
 * which are all still queued. */
static const CopyEnd *find_conflict(const LiveThread *self, HostTouch touch) {
    const CopyEnd *found = NULL;
    for (uint32_t i = 0; i < guard.ends.count && !self->in_callback; i++) {
        const CopyEnd *end = &guard.ends.items[i];
        if (overlaps(touch.start, touch.size_bytes, end) &&
            (end->is_written || !touch.only_reads) && (!found || end->is_written)) {
            found = end;
        }
    }
    return found;
}

/* False if the memory is not guarded. */
static bool let_through(const LiveThread *self, HostTouch touch) {
    const Allocation *allocation = guarded_allocation(touch.start);
    if (!allocation) {
        return false;
    }
    const CopyEnd *end = find_conflict(self, touch);
    if (end || allocation->is_on_device) {
        GuardedUse use = !end ? GUARDED_DEVICE : end->is_written ? GUARDED_TARGET : GUARDED_SOURCE;
        log_touch(self, touch,
                  (RecordingEntry){.api = MARK_GUARD_TOUCH,
                                   .object = touch.start,
                                   .other = end ? end->caller : 0,
                                   .mode = use});
        unprotect(allocation);
    } else {
        uint64_t room_bytes = allocation->start + allocation->size_bytes - touch.start;
        set_protection(touch.start, touch.size_bytes < room_bytes ? touch.size_bytes : room_bytes,
                       touch.only_reads && touch.is_fault ? PROT_READ : PROT_READ | PROT_WRITE);
    }
    vec_push(&guard.excused, allocation->start);
    return true;
}

/* A page that a copy writes stops reads too. The first fault there is taken as a read, and the page
 * is opened for that; if the same address faults again, it was a write. */
static bool may_be_read(uint64_t address) {
    static _Thread_local uint64_t taken_as_read;
    bool stops_reads = false;
    vec_each (i, &guard.ends) {
        stops_reads |= guard.ends.items[i].is_written &&
                       overlaps(page_of(address), guard.page_bytes, &guard.ends.items[i]);
    }
    taken_as_read = stops_reads && taken_as_read != address ? address : 0;
    return taken_as_read;
}

static void on_fault(int number, siginfo_t *fault, void *context) {
    (void)context;
    uint64_t address = BITS(fault->si_addr);
    bool is_handled = false;
    if (fault->si_code == SEGV_ACCERR && thread_is_in_library()) {
        is_handled = !guard.is_all_lifted && guarded_allocation(address);
        guard_lift_all();
    } else if (fault->si_code == SEGV_ACCERR && threads_are_tracked()) {
        LiveThread *self = library_lock();
        is_handled = let_through(self, (HostTouch){address, 1, may_be_read(address), true, CALLER});
        library_unlock();
    }
    if (!is_handled) {
        /* A real fault happens again on return, and then goes where it would have gone. */
        sigaction(number, &guard.earlier, NULL);
        if (fault->si_code <= 0) {
            (void)raise(number);
        }
    }
}

void guard_check_transfer(const void *start, size_t size_bytes, bool writes, uint64_t caller) {
    if (guard_is_on() && size_bytes && !thread_is_in_library() && threads_are_tracked()) {
        LiveThread *self = library_lock();
        let_through(self, (HostTouch){BITS(start), size_bytes, !writes, false, caller});
        library_unlock();
    }
}

void guard_start(void) {
    guard.ends.count = guard.lifted.count = guard.excused.count = 0;
    if (guard_is_on()) {
        return; /* This is a forked child. */
    }
    /* The first backtrace loads a library, which a signal handler must not do. */
    void *frame = NULL;
    backtrace(&frame, 1);
    guard.page_bytes = (uint64_t)getpagesize();
    sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO},
              &guard.earlier);
    __atomic_store_n(&guard.is_on, true, __ATOMIC_RELAXED);
}
