#include "sim/edit/selector.h"

#include "model/base/sorting.h"
#include "model/base/units.h"
#include "sim/edit/near_names.h"
#include "sim/program/scopes.h"

#include <fnmatch.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* The conditions, in the order in which a failure is blamed on them. */
typedef enum {
    BY_RANK,
    BY_CHAIN,
    BY_THREAD,
    BY_STREAM,
    BY_STEP,
    BY_RANGE,
    BY_MODULE,
    BY_OP,
    BY_SOURCE,
    BY_KIND,
    BY_TYPE,
    BY_NAME,
    BY_LINE,
    BY_TIME,
    BY_LENGTH,
    BY_EXCEPTION,
    CONDITION_COUNT
} SelectorCondition;

static const char *const NOUNS[] = {"task", "copy", "sync", "call"};

typedef struct {
    const Selector *selector;
    Among among;
    const Program *program;
    const Spans *spans;
    Map verdicts[CONDITION_COUNT];
    Names texts;              /* those that had to be put together, such as a module's path */
    bool *excepted, *chained; /* by CallId: what `not` and `chain` pick */
    Error *error;
} Matcher;

bool pattern_matches(const char *pattern, const char *name) {
    bool matches = string_equal(pattern, name);
    char *copy = string_copy(pattern);
    char *rest = copy;
    while (rest && !matches) {
        const char *alternative = strsep(&rest, "|");
        matches = string_equal(alternative, name) || fnmatch(alternative, name, 0) == 0;
    }
    free(copy);
    return matches;
}

bool stream_is_called(const char *name, const char *word) {
    const char *number = name + strlen(name);
    while (number > name && strchr("0123456789", number[-1])) {
        number--;
    }
    return string_equal(name, word) || (*number && string_equal(number, word));
}

bool selector_uses_times(const Selector *selector) {
    return selector->from_ns != ANY || selector->to_ns != ANY || selector->nth != ANY ||
           selector->longer_than_ns != ANY || selector->shorter_than_ns != ANY ||
           selector->every != ANY || (selector->except && selector_uses_times(selector->except));
}

static bool is_candidate(const Matcher *matcher, const Call *call) {
    TaskKind kind = call_task_kind(call);
    switch (matcher->among) {
    case AMONG_TASKS:
        if (kind == TASK_RECORD || kind == TASK_RESET) {
            return matcher->selector->kind == kind;
        }
        return kind != TASK_WAIT && kind != TASK_CALLBACK && call->op != OP_EXECUTE_GRAPH &&
               call->op != OP_RUN_GRAPH && (kind != TASK_OTHER || call->op == OP_LAUNCH);
    case AMONG_COPIES:
        return op_copies(call->op);
    case AMONG_SYNCS:
        return call_is_sync(call);
    default:
        return true;
    }
}

int64_t selection_size(const Selection *selection) {
    int64_t size = 0;
    vec_each (i, selection) {
        size = min64(size + selection->items[i].passes, TIME_LIMIT_NS);
    }
    return size;
}

typedef struct {
    BlockId block;
    int64_t passes;
} BlockVisit;

/* Every call that a thread can reach, each once. */
static void list_candidates(const Matcher *matcher, Selection *selection) {
    const Program *program = matcher->program;
    bool *seen = NEW_ARRAY(bool, program->blocks.count);
    VEC(BlockVisit) blocks = {0};
    selection->count = 0;
    vec_reserve(selection, program->calls.count);
    vec_each (t, &program->threads) {
        vec_push(&blocks, (BlockVisit){program->threads.items[t].body, 1});
        while (blocks.count) {
            BlockVisit visit = vec_pop(&blocks);
            const Ids *calls = &program->blocks.items[visit.block].calls;
            vec_each (i, calls) {
                const Call *call = &program->calls.items[calls->items[i]];
                BlockId body = call_detail(program, call)->body;
                if (body && !seen[body]) {
                    seen[body] = true;
                    int64_t times = call->op == OP_REPEAT ? call_detail(program, call)->amount : 1;
                    vec_push(&blocks, (BlockVisit){body, scale64(visit.passes, times, 1)});
                }
                if (is_candidate(matcher, call)) {
                    vec_push(selection, (Selected){calls->items[i], t, visit.passes});
                }
            }
        }
    }
    vec_free(&blocks);
    free(seen);
}

static const char *pattern_of(const Selector *selector, SelectorCondition condition) {
    const char *patterns[CONDITION_COUNT] = {
        [BY_THREAD] = selector->thread, [BY_STREAM] = selector->stream,
        [BY_CHAIN] = selector->chain,   [BY_RANGE] = selector->range,
        [BY_MODULE] = selector->module, [BY_OP] = selector->op,
        [BY_SOURCE] = selector->source, [BY_TYPE] = selector->type,
        [BY_NAME] = selector->name};
    return patterns[condition];
}

static const Object *thread_object(const Program *program, Selected selected) {
    return &program->objects.items[program->threads.items[selected.thread].object];
}

typedef void ScopeWriter(const Program *program, ScopeId id, Text *text);

static const char *written(Matcher *matcher, ScopeWriter *write, ScopeId id) {
    Text text = {0};
    write(matcher->program, id, &text);
    Name name = names_add(&matcher->texts, text_string(&text));
    text_free(&text);
    return names_text(&matcher->texts, name);
}

static void write_module_class(const Program *program, ScopeId id, Text *text) {
    const char *name = program_text(program, scope_at(program, id)->name);
    text_add_bytes(text, name, module_class_length(name));
}

static ScopeId enclosing(const Program *program, ScopeId id, ScopeKind kind) {
    while (id && scope_at(program, id)->kind != kind) {
        id = scope_at(program, id)->parent;
    }
    return id;
}

/* What the condition's pattern is held against. */
static const char *text_of(Matcher *matcher, SelectorCondition condition, Selected selected) {
    const Program *program = matcher->program;
    const Call *call = &program->calls.items[selected.call];
    switch (condition) {
    case BY_THREAD:
        return program_text(program, thread_object(program, selected)->name);
    case BY_STREAM:
        return call->stream || op_queues_task(call->op) || call->op == OP_SYNC_STREAM
                   ? object_name(program, call->stream)
                   : "";
    case BY_RANGE:
        return program_text(program,
                            scope_at(program, enclosing(program, call->scope, SCOPE_RANGE))->name);
    case BY_MODULE:
        return written(matcher, write_module_class, scope_module(program, call->scope));
    case BY_OP:
        return scope_operator_name(program, call->scope);
    case BY_SOURCE:
        return written(matcher, scope_write_source, call->scope);
    case BY_KIND:
        return TASK_KIND_WORDS[call_task_kind(call)];
    case BY_TYPE:
        return program_text(program,
                            program->operators.items[call_detail(program, call)->operator_id].type);
    default:
        return matcher->among == AMONG_SYNCS || matcher->among == AMONG_CALLS
                   ? call_api_name(program, call)
                   : call_task_name(program, call);
    }
}

/* `verdicts` are the pattern's, by the address of a text, as a glob is slow and names recur. */
static bool recall_match(Map *verdicts, const char *pattern, const char *text, bool by_number) {
    uint32_t verdict = map_get(verdicts, (uintptr_t)text);
    if (verdict == NONE) {
        verdict = *text && (pattern_matches(pattern, text) ||
                            (by_number && stream_is_called(text, pattern)));
        map_put(verdicts, (uintptr_t)text, verdict);
    }
    return verdict;
}

static bool text_matches(Matcher *matcher, SelectorCondition condition, const char *text) {
    return recall_match(&matcher->verdicts[condition], pattern_of(matcher->selector, condition),
                        text, condition == BY_THREAD || condition == BY_STREAM);
}

/* Whether the scope or one around it is of that kind and matches. */
static bool is_within(Matcher *matcher, SelectorCondition condition, ScopeKind kind, ScopeId id) {
    const Program *program = matcher->program;
    for (; (id = enclosing(program, id, kind)) != 0; id = scope_at(program, id)->parent) {
        if (text_matches(matcher, condition, program_text(program, scope_at(program, id)->name)) ||
            (kind == SCOPE_MODULE &&
             (text_matches(matcher, condition, written(matcher, write_module_class, id)) ||
              (strchr(matcher->selector->module, '/') &&
               text_matches(matcher, condition, written(matcher, scope_write_module, id)))))) {
            return true;
        }
    }
    return false;
}

static Span span_of(const Matcher *matcher, CallId call) {
    return matcher->spans && call < matcher->spans->count ? matcher->spans->items[call]
                                                          : (Span){NO_TIME, NO_TIME};
}

static bool is_set(const Selector *selector, SelectorCondition condition) {
    switch (condition) {
    case BY_RANK:
        return selector->rank != ANY;
    case BY_STEP:
        return selector->step != ANY;
    case BY_EXCEPTION:
        return selector->except != NULL;
    case BY_KIND:
        return selector->kind != ANY;
    case BY_LINE:
        return selector->line != ANY;
    case BY_TIME:
        return selector->from_ns != ANY || selector->to_ns != ANY;
    case BY_LENGTH:
        return selector->longer_than_ns != ANY || selector->shorter_than_ns != ANY;
    default:
        return pattern_of(selector, condition) != NULL;
    }
}

bool selector_picks_whole_ranks(const Selector *selector) {
    for (SelectorCondition condition = BY_RANK + 1; condition < CONDITION_COUNT; condition++) {
        if (is_set(selector, condition)) {
            return false;
        }
    }
    return !selector_uses_times(selector);
}

static bool meets(Matcher *matcher, SelectorCondition condition, Selected selected) {
    const Selector *selector = matcher->selector;
    const Program *program = matcher->program;
    const Call *call = &program->calls.items[selected.call];
    Span span = span_of(matcher, selected.call);
    switch (condition) {
    case BY_RANK:
        return program->ranks.items[thread_object(program, selected)->rank].number ==
               selector->rank;
    case BY_STEP:
        return step_number(call->step) == selector->step;
    case BY_RANGE:
        return is_within(matcher, condition, SCOPE_RANGE, call->scope);
    case BY_MODULE:
        return is_within(matcher, condition, SCOPE_MODULE, scope_module(program, call->scope));
    case BY_OP:
        if (is_within(matcher, condition, SCOPE_OPERATOR, call->scope)) {
            return true;
        }
        break;
    case BY_CHAIN:
        return matcher->chained[selected.call];
    case BY_EXCEPTION:
        return !matcher->excepted[selected.call];
    case BY_KIND:
        return call_task_kind(call) == selector->kind;
    case BY_LINE:
        return call->line == selector->line;
    case BY_TIME:
        return span.start_ns != NO_TIME && span.start_ns >= selector->from_ns &&
               (selector->to_ns == ANY || span.start_ns < selector->to_ns);
    case BY_LENGTH:
        return span.end_ns != NO_TIME && span.end_ns - span.start_ns > selector->longer_than_ns &&
               (selector->shorter_than_ns == ANY ||
                span.end_ns - span.start_ns < selector->shorter_than_ns);
    case BY_NAME:
        if (matcher->among >= AMONG_SYNCS &&
            (text_matches(matcher, BY_NAME, CALL_OP_INFO[call->op].word) ||
             text_matches(matcher, BY_NAME, program_text(program, call->name)))) {
            return true;
        }
        break;
    default:
        break;
    }
    return text_matches(matcher, condition, text_of(matcher, condition, selected));
}

static void help_with_names(Matcher *matcher, SelectorCondition condition,
                            const Selection *candidates, const char *pattern) {
    const char **texts = NEW_ARRAY(const char *, candidates->count);
    vec_each (i, candidates) {
        texts[i] = text_of(matcher, condition, candidates->items[i]);
    }
    suggest_near_names(matcher->error, pattern, texts, candidates->count);
    free((void *)texts);
}

static void help_with_ranks(const Matcher *matcher) {
    Text list = {0};
    vec_each (i, &matcher->program->ranks) {
        text_printf(&list, "%s%u", i ? ", " : "", matcher->program->ranks.items[i].number);
    }
    error_add_help(matcher->error, "the input's ranks are %.300s", text_string(&list));
    text_free(&list);
}

static void help_with_times(const Matcher *matcher, const Selection *candidates, bool lengths) {
    int64_t least = INT64_MAX;
    int64_t most = 0;
    vec_each (i, candidates) {
        Span span = span_of(matcher, candidates->items[i].call);
        if (span.end_ns != NO_TIME) {
            int64_t value = lengths ? span.end_ns - span.start_ns : span.start_ns;
            least = min64(least, value);
            most = max64(most, value);
        }
    }
    if (least <= most) {
        error_add_help(matcher->error, "in the baseline they %s from %s to %s",
                       lengths ? "take" : "start", duration_text(least).text,
                       duration_text(most).text);
    }
}

static void help_with_scopes(const Matcher *matcher, SelectorCondition condition) {
    const Program *program = matcher->program;
    if (condition == BY_OP       ? !program_has_scopes(program, SCOPE_OPERATOR)
        : condition == BY_MODULE ? !program_has_scopes(program, SCOPE_MODULE)
                                 : condition == BY_SOURCE && !program_has_stacks(program)) {
        error_add_help(matcher->error, "the input has none: %s", scopes_help(program));
    }
}

/* `candidates` met the conditions before this one, and none meets it. */
static bool explain(Matcher *matcher, SelectorCondition condition, const Selection *candidates,
                    bool narrowed) {
    static const char *const verbs[CONDITION_COUNT] = {
        [BY_THREAD] = "is made by thread",   [BY_STREAM] = "is on stream",
        [BY_CHAIN] = "is in the chain",      [BY_RANGE] = "is in the range",
        [BY_MODULE] = "is in the module",    [BY_OP] = "is in the framework operator",
        [BY_SOURCE] = "comes from the line", [BY_KIND] = "is of kind",
        [BY_TYPE] = "has the operator type", [BY_NAME] = "matches"};
    const Selector *selector = matcher->selector;
    Error *error = matcher->error;
    char noun[80];
    snprintf(noun, sizeof noun, "%s%s", NOUNS[matcher->among],
             narrowed ? " that meets the other conditions" : "");
    if (verbs[condition]) {
        const char *pattern = condition == BY_KIND ? TASK_KIND_WORDS[selector->kind]
                                                   : pattern_of(selector, condition);
        (void)fail(error, "no %s %s '%.200s'", noun, verbs[condition], pattern);
        help_with_names(matcher, condition, candidates, condition == BY_KIND ? "" : pattern);
        help_with_scopes(matcher, condition);
    } else if (condition == BY_STEP) {
        (void)fail(error, "no %s is in step %" PRId64, noun, selector->step);
        help_with_steps(matcher->program, error);
    } else if (condition == BY_EXCEPTION) {
        (void)fail(error, "'not' leaves no %s", noun);
    } else if (condition == BY_RANK) {
        (void)fail(error, "no %s is on rank %" PRId64, noun, selector->rank);
        help_with_ranks(matcher);
    } else if (condition == BY_LINE) {
        (void)fail(error, "no %s is on line %" PRId64, noun, selector->line);
    } else {
        (void)fail(error, "no %s %s", noun,
                   condition == BY_TIME ? "starts in that time range" : "has such a length");
        help_with_times(matcher, candidates, condition == BY_LENGTH);
    }
    return false;
}

typedef struct {
    int64_t start_ns;
    Selected selected;
} Started;

static int compare_started(const void *left, const void *right) {
    const Started *a = left;
    const Started *b = right;
    return a->start_ns != b->start_ns ? compare64(a->start_ns, b->start_ns)
                                      : compare64(a->selected.call, b->selected.call);
}

static bool keep_counted(const Matcher *matcher, Selection *selection) {
    int64_t every = matcher->selector->every;
    int64_t first = matcher->selector->nth == ANY ? every : matcher->selector->nth;
    VEC(Started) order = {0};
    vec_reserve(&order, selection->count);
    vec_each (i, selection) {
        int64_t start_ns = span_of(matcher, selection->items[i].call).start_ns;
        vec_push(&order,
                 (Started){start_ns == NO_TIME ? INT64_MAX : start_ns, selection->items[i]});
    }
    vec_sort(&order, compare_started);
    uint32_t *seen = NEW_ARRAY(uint32_t, matcher->program->ranks.count + 1);
    uint32_t most = 0;
    selection->count = 0;
    vec_each (i, &order) {
        Selected selected = order.items[i].selected;
        uint32_t number =
            ++seen[every == ANY ? 0 : thread_object(matcher->program, selected)->rank];
        most = number > most ? number : most;
        if (number == first || (every != ANY && number > first && (number - first) % every == 0)) {
            selection->items[selection->count++] = selected;
        }
    }
    free(seen);
    vec_free(&order);
    return selection->count ||
           fail(matcher->error, "there is no %s number %" PRId64 ": only %u match%s",
                NOUNS[matcher->among], first, most, most == 1 ? "es" : "");
}

/* The candidates are in each thread's order. */
static void find_chains(Matcher *matcher, const Selection *candidates) {
    const Call *calls = matcher->program->calls.items;
    char *chain = string_copy(matcher->selector->chain);
    VEC(const char *) patterns = {0};
    for (char *pattern = chain; pattern;) {
        char *next = strstr(pattern, " > ");
        vec_push(&patterns, pattern);
        if (next) {
            *next = '\0';
        }
        pattern = next ? next + strlen(" > ") : NULL;
    }
    Ids next = {0}; /* by candidate: its thread's next one on the same stream */
    Map later = {0};
    vec_lengthen(&next, candidates->count, 0xff);
    for (uint32_t i = candidates->count; i-- > 0;) {
        uint64_t key =
            map_key(candidates->items[i].thread, calls[candidates->items[i].call].stream);
        next.items[i] = map_get(&later, key);
        map_put(&later, key, i);
    }
    Map *verdicts = NEW_ARRAY(Map, patterns.count);
    matcher->chained = NEW_ARRAY(bool, matcher->program->calls.count + 1);
    vec_each (first, candidates) {
        uint32_t matched = 0;
        for (uint32_t i = first;
             i != NONE && matched < patterns.count &&
             !matcher->chained[candidates->items[i].call] &&
             recall_match(&verdicts[matched], patterns.items[matched],
                          text_of(matcher, BY_NAME, candidates->items[i]), false);
             i = next.items[i]) {
            matched++;
        }
        for (uint32_t i = first, left = matched == patterns.count ? matched : 0; left--;
             i = next.items[i]) {
            matcher->chained[candidates->items[i].call] = true;
        }
    }
    vec_each (i, &patterns) {
        map_free(&verdicts[i]);
    }
    free(verdicts);
    vec_free(&next);
    map_free(&later);
    vec_free(&patterns);
    free(chain);
}

/* A `not` that matches nothing is most likely a misspelling, so it is an error too. */
static bool find_exceptions(Matcher *matcher) {
    Selector except = *matcher->selector->except;
    /* Records and resets are candidates only for a selector that names their kind. */
    int64_t kind = matcher->selector->kind;
    except.kind =
        except.kind == ANY && (kind == TASK_RECORD || kind == TASK_RESET) ? kind : except.kind;
    Selection picked = {0};
    bool ok = selector_match(&except, matcher->among, matcher->program, matcher->spans, &picked,
                             matcher->error);
    matcher->excepted = NEW_ARRAY(bool, matcher->program->calls.count + 1);
    vec_each (i, &picked) {
        matcher->excepted[picked.items[i].call] = true;
    }
    vec_free(&picked);
    return ok;
}

bool selector_match(const Selector *selector, Among among, const Program *program,
                    const Spans *spans, Selection *selection, Error *error) {
    Matcher matcher = {selector, among, program, spans, .error = error};
    list_candidates(&matcher, selection);
    uint32_t candidates = selection->count;
    bool ok = candidates || fail(error, "the program has no %s%s%s to change",
                                 selector->kind == ANY ? "" : TASK_KIND_WORDS[selector->kind],
                                 selector->kind == ANY ? "" : " ", NOUNS[among]);
    if (selector->chain) {
        find_chains(&matcher, selection);
    }
    ok = ok && (!selector->except || find_exceptions(&matcher));
    for (SelectorCondition condition = 0; ok && condition < CONDITION_COUNT; condition++) {
        if (!is_set(selector, condition)) {
            continue;
        }
        uint32_t kept = 0;
        vec_each (i, selection) {
            if (meets(&matcher, condition, selection->items[i])) {
                selection->items[kept++] = selection->items[i];
            }
        }
        ok = kept || explain(&matcher, condition, selection, selection->count < candidates);
        selection->count = kept;
    }
    for (SelectorCondition condition = 0; condition < CONDITION_COUNT; condition++) {
        map_free(&matcher.verdicts[condition]);
    }
    free(matcher.excepted);
    free(matcher.chained);
    names_free(&matcher.texts);
    return ok &&
           ((selector->nth == ANY && selector->every == ANY) || keep_counted(&matcher, selection));
}
