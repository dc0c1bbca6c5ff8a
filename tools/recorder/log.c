#include "tools/recorder/log.h"

#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FIRST_SLOTS = 64, GROWTH_LIMIT_SLOTS = 20000, CLAIM_ATTEMPTS = 100 };

/* Address space only. Reserving it once means that slots never move. */
#define MAPPED_LIMIT_BYTES ((size_t)1 << 36)

/* Makes that part of the log ready for entries, and returns an errno. A store into a page with no
 * disk space behind it would raise SIGBUS, and growing past the file size limit SIGXFSZ. */
static int open_range(void *start, int file, size_t from_bytes, size_t to_bytes) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && to_bytes > limit.rlim_cur) {
        return EFBIG;
    }
    int failure = EINTR;
    while (failure == EINTR) {
        failure = posix_fallocate(file, (off_t)from_bytes, (off_t)(to_bytes - from_bytes));
    }
    size_t first_page = from_bytes - from_bytes % (size_t)getpagesize();
    char *pages = (char *)start + first_page;
    if (failure || mprotect(pages, to_bytes - first_page, PROT_READ | PROT_WRITE) != 0) {
        return failure ? failure : errno;
    }
#ifdef MADV_POPULATE_WRITE
    /* One system call is cheaper than a fault for each page. */
    madvise(pages, to_bytes - first_page, MADV_POPULATE_WRITE);
#endif
    return 0;
}

/* No page can be touched yet, so a tool that scans the process's memory, as valgrind does, passes
 * over them. The page before them stays so, and stops a program that runs past the end of a
 * neighbouring buffer before it spoils the log. */
static void *map_closed(int file, size_t bytes) {
    size_t page_bytes = (size_t)getpagesize();
    char *before = mmap(NULL, page_bytes + bytes, PROT_NONE, MAP_SHARED, file, 0);
    return before == MAP_FAILED
               ? MAP_FAILED
               : mmap(before + page_bytes, bytes, PROT_NONE, MAP_SHARED | MAP_FIXED, file, 0);
}

static int map_file(Log *log, int file, bool simulated) {
    struct rlimit limit;
    size_t bytes = MAPPED_LIMIT_BYTES;
    if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur / 8 < bytes) {
        bytes = limit.rlim_cur / 8;
    }
    RecordingHeader *header = MAP_FAILED;
    for (; header == MAP_FAILED && bytes >= 1 << 20; bytes /= 2) {
        header = map_closed(file, bytes);
        log->mapped_bytes = bytes;
    }
    int failure = header == MAP_FAILED
                      ? ENOMEM
                      : open_range(header, file, 0, (size_t)FIRST_SLOTS * SLOT_BYTES);
    if (failure) {
        return failure;
    }
    madvise(header, log->mapped_bytes, MADV_DONTDUMP);
    *header = (RecordingHeader){.version = RECORDING_VERSION,
                                .simulated = simulated,
                                .slot_count = 1,
                                .pid = (uint32_t)getpid()};
    memcpy(header->magic, RECORDING_MAGIC, sizeof header->magic);
    log->ready_slots = FIRST_SLOTS;
    __atomic_store_n(&log->header, header, __ATOMIC_RELEASE);
    return 0;
}

static int claim(Log *log, bool simulated) {
    int file = open(log->path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (file < 0) {
        return errno;
    }
    struct stat status;
    flock(file, LOCK_EX);
    int failure = fstat(file, &status) != 0 ? errno : status.st_size > 0 ? EEXIST : 0;
    if (!failure) {
        log->inode = status.st_ino;
        failure = map_file(log, file, simulated);
    }
    flock(file, LOCK_UN);
    close(file);
    return failure;
}

bool log_open(Log *log, const char *path, bool simulated) {
    pthread_mutex_init(&log->lock, NULL);
    snprintf(log->path, sizeof log->path, "%s", path);
    int failure = claim(log, simulated);
    for (int attempt = 0; failure == EEXIST && attempt < CLAIM_ATTEMPTS; attempt++) {
        /* A precision of 0 prints nothing for the first attempt. */
        snprintf(log->path, sizeof log->path, "%s.%d%s%.0d", path, (int)getpid(),
                 attempt ? "-" : "", attempt);
        failure = claim(log, simulated);
    }
    errno = failure;
    return !failure;
}

/* It opens the file anew each time, since a program may close descriptors that are not its own. */
static int extend(Log *log, uint64_t wanted_slots) {
    uint64_t step = log->ready_slots < GROWTH_LIMIT_SLOTS ? log->ready_slots : GROWTH_LIMIT_SLOTS;
    size_t from_bytes = (size_t)log->ready_slots * SLOT_BYTES;
    size_t to_bytes = (wanted_slots + step) * SLOT_BYTES;
    if (to_bytes > log->mapped_bytes) {
        return EFBIG;
    }
    int file = open(log->path, O_RDWR | O_CLOEXEC);
    if (file < 0) {
        return errno;
    }
    struct stat status;
    bool is_ours = fstat(file, &status) == 0 && status.st_ino == log->inode &&
                   (size_t)status.st_size >= from_bytes;
    int failure = is_ours ? open_range(log->header, file, from_bytes, to_bytes) : ESTALE;
    close(file);
    if (!failure) {
        __atomic_store_n(&log->ready_slots, (uint32_t)(to_bytes / SLOT_BYTES), __ATOMIC_RELEASE);
    }
    return failure;
}

static bool make_room(Log *log, uint64_t wanted_slots) {
    int saved_errno = errno;
    int cancel_state = 0;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
    pthread_mutex_lock(&log->lock);
    if (wanted_slots > log->ready_slots && !log->header->lost_errno) {
        log->header->lost_errno = extend(log, wanted_slots);
        __atomic_store_n(&log->stopped, log->header->lost_errno != 0, __ATOMIC_RELAXED);
    }
    bool has_room = wanted_slots <= log->ready_slots;
    pthread_mutex_unlock(&log->lock);
    pthread_setcancelstate(cancel_state, NULL);
    errno = saved_errno;
    return has_room;
}

size_t payload_size(const LogPayload *payload) {
    size_t size = payload->size_bytes;
    for (uint32_t i = 0; i < payload->text_count; i++) {
        size += 1 + (payload->texts[i] ? strlen(payload->texts[i]) : 0);
    }
    return size;
}

void payload_write(const LogPayload *payload, char *destination) {
    for (uint32_t i = 0; i < payload->text_count; i++) {
        destination = stpcpy(destination, payload->texts[i] ? payload->texts[i] : "") + 1;
    }
    if (payload->size_bytes) {
        memcpy(destination, payload->bytes, payload->size_bytes);
    }
}

static RecordingEntry *append(Log *log, RecordingEntry entry, const LogPayload *payload) {
    entry.payload_bytes = payload ? (uint32_t)payload_size(payload) : 0;
    uint32_t count = entry_slot_count(&entry);
    uint64_t first = __atomic_fetch_add(&log->header->slot_count, count, __ATOMIC_RELAXED);
    if (first + count > __atomic_load_n(&log->ready_slots, __ATOMIC_ACQUIRE) &&
        !make_room(log, first + count)) {
        return NULL;
    }
    RecordingEntry *slot = (RecordingEntry *)log->header + first;
    *slot = entry;
    if (payload) {
        payload_write(payload, (char *)(slot + 1));
    }
    __atomic_store_n(&slot->state, ENTRY_BEGUN, __ATOMIC_RELEASE);
    return slot;
}

typedef struct {
    uint64_t address;
    RecordingEntry entry;
    char path[PATH_MAX];
} ModuleSearch;

static int match_module(struct dl_phdr_info *module, size_t size, void *context) {
    (void)size;
    ModuleSearch *search = context;
    for (int i = 0; i < module->dlpi_phnum; i++) {
        uint64_t start = module->dlpi_addr + module->dlpi_phdr[i].p_vaddr;
        uint64_t length = module->dlpi_phdr[i].p_memsz;
        if (module->dlpi_phdr[i].p_type == PT_LOAD && search->address - start < length) {
            search->entry.object = start;
            search->entry.other = start + length;
            search->entry.value = module->dlpi_addr;
            return realpath(*module->dlpi_name ? module->dlpi_name : "/proc/thread-self/exe",
                            search->path)
                       ? 1
                       : -1;
        }
    }
    return 0;
}

static bool is_module_known(const Log *log, uint64_t address) {
    uint32_t count = __atomic_load_n(&log->module_count, __ATOMIC_ACQUIRE);
    for (uint32_t i = 0; i < count; i++) {
        if (address >= log->modules[i].start && address < log->modules[i].end) {
            return true;
        }
    }
    return count == LOG_MODULE_LIMIT;
}

/* Logs which program file holds the address, so that a reader can find its source line. */
static __attribute__((noinline)) void log_module(Log *log, uint64_t address) {
    int saved_errno = errno;
    ModuleSearch search = {address, {.api = MARK_MODULE, .object = address, .other = address + 1}};
    struct stat status;
    if (dl_iterate_phdr(match_module, &search) == 1 && stat(search.path, &status) == 0) {
        search.entry.amount = file_stamp(status.st_size, status.st_mtime);
        append(log, search.entry, TEXT(search.path));
    }
    pthread_mutex_lock(&log->lock);
    if (!is_module_known(log, address)) {
        log->modules[log->module_count].start = search.entry.object;
        log->modules[log->module_count].end = search.entry.other;
        __atomic_store_n(&log->module_count, log->module_count + 1, __ATOMIC_RELEASE);
    }
    pthread_mutex_unlock(&log->lock);
    errno = saved_errno;
}

RecordingEntry *log_begin(Log *log, const RecordingEntry *entry, const LogPayload *payload) {
    if (!__atomic_load_n(&log->header, __ATOMIC_ACQUIRE) ||
        __atomic_load_n(&log->stopped, __ATOMIC_RELAXED)) {
        return NULL;
    }
    if (entry->caller && !is_module_known(log, entry->caller)) {
        log_module(log, entry->caller);
    }
    return append(log, *entry, payload);
}

void log_return(Log *log, RecordingEntry *slot, int32_t result, uint64_t value, int64_t end_ns) {
    if (slot && log->header) {
        slot->result = result;
        slot->value = value;
        slot->end_ns = end_ns;
        slot->returned_at = __atomic_load_n(&log->header->slot_count, __ATOMIC_RELAXED);
        __atomic_store_n(&slot->state, ENTRY_RETURNED, __ATOMIC_RELEASE);
    }
}

void log_mark(Log *log, const RecordingEntry *entry, const LogPayload *payload) {
    log_return(log, log_begin(log, entry, payload), entry->result, entry->value, entry->begin_ns);
}

void log_end(Log *log, Ending ending) {
    if (log->header) {
        log->header->ending = ending;
    }
}
