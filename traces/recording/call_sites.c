#include "traces/recording/call_sites.h"

#include "model/base/paths.h"
#include "model/base/text.h"
#include "traces/recording/translate.h"

#include <fcntl.h>
#include <inttypes.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* They go on addr2line's command line. */
enum { ADDRESSES_PER_MODULE_LIMIT = 20000 };

void call_sites_add(CallSites *sites, const RecordingEntry *entry) {
    if (entry->api == MARK_MODULE) {
        vec_push(&sites->modules, entry);
    } else if (entry->caller && map_get(&sites->by_address, entry->caller) == NONE) {
        map_put(&sites->by_address, entry->caller, sites->addresses.count);
        vec_push(&sites->addresses, entry->caller);
    }
}

/* Its standard output, or NULL. */
static FILE *start_tool(char *const *words, pid_t *child) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return NULL;
    }
    /* No preloaded library, and no look-up of debug files over the network. */
    char *environment[] = {NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    bool started = posix_spawnp(child, words[0], &actions, NULL, words, environment) == 0;
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (!started) {
        close(ends[0]);
    }
    return started ? fdopen(ends[0], "r") : NULL;
}

/* As a compiler would show it: from the current folder, if it lies under that. */
static Name short_path(const char *path, Names *names) {
    char *whole = realpath(path, NULL);
    char *folder = getcwd(NULL, 0);
    const char *shown = whole ? whole : path;
    if (folder && string_starts_with(shown, folder) && shown[strlen(folder)] == '/') {
        shown += strlen(folder) + 1;
    }
    Name name = names_add(names, shown);
    free(whole);
    free(folder);
    return name;
}

/* "FILE:LINE", perhaps with a remark after it, or "??:?". Inlined code has several answers, and the
 * innermost one outside the system's headers counts. */
static void take_answer(char *answer, Names *names, CallSite *site) {
    char *colon = strrchr(answer, ':');
    unsigned long line = colon ? strtoul(colon + 1, NULL, 10) : 0;
    if (line > 0 && line <= INT32_MAX && answer[0] != '?' && (!site->line || site->is_system)) {
        *colon = 0;
        *site = (CallSite){short_path(answer, names), (uint32_t)line,
                           string_starts_with(answer, "/usr/include/") ||
                               string_starts_with(answer, "/usr/lib") ||
                               string_starts_with(answer, "/usr/bin/../")};
    }
}

static void ask_tool(CallSites *sites, const Ids *wanted, const char *path, uint64_t bias,
                     Names *names) {
    VEC(char *) words = {0};
    vec_push(&words, string_copy("addr2line"));
    vec_push(&words, string_copy("--addresses"));
    vec_push(&words, string_copy("--inlines"));
    vec_push(&words, string_printf("--exe=%s", path));
    for (uint32_t i = 0; i < wanted->count && i < ADDRESSES_PER_MODULE_LIMIT; i++) {
        /* One byte back is still in the call instruction. */
        vec_push(&words,
                 string_printf("%" PRIx64, sites->addresses.items[wanted->items[i]] - bias - 1));
    }
    vec_push(&words, NULL);
    pid_t child = 0;
    FILE *answers = start_tool(words.items, &child);
    if (answers) {
        char *answer = NULL;
        size_t capacity = 0;
        for (uint32_t begun = 0; getline(&answer, &capacity, answers) > 0;) {
            if (string_starts_with(answer, "0x") && !strchr(answer, ':')) {
                begun++;
            } else if (begun && begun <= wanted->count) {
                take_answer(answer, names, &sites->lines.items[wanted->items[begun - 1]]);
            }
        }
        free(answer);
        (void)fclose(answers);
        waitpid(child, NULL, 0);
    }
    vec_each (i, &words) {
        free(words.items[i]);
    }
    vec_free(&words);
}

static void resolve_module(CallSites *sites, const RecordingEntry *module, Names *names) {
    const char *path = payload_text(module, entry_payload(module), 0);
    Ids wanted = {0};
    vec_each (i, &sites->addresses) {
        uint64_t address = sites->addresses.items[i];
        if (address >= module->object && address < module->other && !sites->lines.items[i].file) {
            char *place = string_printf("%s+0x%" PRIx64, path_name(path), address - module->value);
            sites->lines.items[i].file = names_add(names, place);
            free(place);
            vec_push(&wanted, i);
        }
    }
    struct stat status;
    if (wanted.count && stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
        file_stamp(status.st_size, status.st_mtime) == module->amount) {
        ask_tool(sites, &wanted, path, module->value, names);
    }
    vec_free(&wanted);
}

void call_sites_resolve(CallSites *sites, Names *names) {
    vec_lengthen(&sites->lines, sites->addresses.count, 0);
    vec_each (i, &sites->modules) {
        resolve_module(sites, sites->modules.items[i], names);
    }
}

CallSite call_sites_find(const CallSites *sites, uint64_t address) {
    uint32_t index = map_get(&sites->by_address, address);
    return index == NONE ? (CallSite){0} : sites->lines.items[index];
}

bool call_sites_in_program(const CallSites *sites, uint64_t address) {
    CallSite site = call_sites_find(sites, address);
    return site.line && !site.is_system;
}

void call_sites_free(CallSites *sites) {
    vec_free(&sites->modules);
    vec_free(&sites->addresses);
    vec_free(&sites->lines);
    map_free(&sites->by_address);
}
