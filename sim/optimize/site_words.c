#include "sim/optimize/site_words.h"

#include "model/base/sorting.h"
#include "model/base/units.h"
#include "sim/dependencies/dataflow.h"
#include "sim/program/scopes.h"

/* In the order in which they stand around one operator. */
typedef enum { INSTRUCTION_WAIT, INSTRUCTION_RUN, INSTRUCTION_RECORD } InstructionKind;

typedef struct {
    uint32_t site;
    InstructionKind kind;
    Ref stream;      /* NONE for a wait of the host */
    uint32_t source; /* of a wait: the site that the event is recorded behind */
    uint32_t times;  /* in the pass of the site's first operation */
} Instruction;

typedef struct {
    const CodeSites *sites;
    const Program *program; /* the result */
    VEC(Instruction) instructions;
    Map instructions_by_key;
    Map sites_by_event;
    Ids event_numbers; /* by site; 0 for none */
    Text *text;
} PlanWriter;

static void add_instruction(PlanWriter *writer, uint32_t operation, Instruction instruction) {
    const Operation *at = &writer->sites->operations.items[operation];
    const uint32_t fields[] = {at->site, instruction.kind, instruction.source};
    uint64_t key = hash_bytes(fields, sizeof fields);
    uint32_t found = map_intern(&writer->instructions_by_key, key);
    if (found == writer->instructions.count) {
        instruction.site = at->site;
        vec_push(&writer->instructions, instruction);
    }
    writer->instructions.items[found].times +=
        at->pass == site_example(writer->sites, at->site)->pass;
}

/* An added record stands right behind its operation, and an added wait right before its own. */
static void list_events(PlanWriter *writer, const Ids *calls, bool waits) {
    const CodeSites *sites = writer->sites;
    uint32_t operation = NONE;
    vec_each (i, calls) {
        CallId id = calls->items[waits ? calls->count - 1 - i : i];
        const Call *call = &writer->program->calls.items[id];
        if (id < sites->operation_of_call.count) {
            uint32_t own = sites->operation_of_call.items[id];
            operation = own == NONE ? operation : own;
        } else if (operation != NONE && !waits && call->op == OP_RECORD) {
            map_put(&writer->sites_by_event, call->object, sites->operations.items[operation].site);
            add_instruction(writer, operation, (Instruction){0, INSTRUCTION_RECORD, call->stream});
        } else if (operation != NONE && waits &&
                   (call->op == OP_WAIT || call->op == OP_SYNC_EVENT) &&
                   map_get(&writer->sites_by_event, call->object) != NONE) {
            add_instruction(writer, operation,
                            (Instruction){0, INSTRUCTION_WAIT,
                                          call->op == OP_WAIT ? call->stream : NONE,
                                          map_get(&writer->sites_by_event, call->object)});
        }
    }
}

static int compare_instructions(const void *left, const void *right) {
    const Instruction *a = left;
    const Instruction *b = right;
    if (a->site != b->site) {
        return compare64(a->site, b->site);
    }
    return a->kind != b->kind ? compare64(a->kind, b->kind) : compare64(a->source, b->source);
}

static void list_instructions(PlanWriter *writer) {
    const CodeSites *sites = writer->sites;
    const Program *program = writer->program;
    vec_reserve(&writer->instructions, 1);
    vec_each (i, &sites->operations) {
        CallId id = operation_first_step(sites, &sites->operations.items[i])->call;
        Ref stream = program->calls.items[id].stream;
        if (stream != sites->program->calls.items[id].stream) {
            add_instruction(writer, i, (Instruction){0, INSTRUCTION_RUN, stream});
        }
    }
    for (int waits = 0; waits <= 1; waits++) {
        vec_each (t, &program->threads) {
            list_events(writer, &program->blocks.items[program->threads.items[t].body].calls,
                        waits);
        }
    }
    vec_sort(&writer->instructions, compare_instructions);
    vec_lengthen(&writer->event_numbers, sites->sites.count, 0);
    uint32_t events = 0;
    vec_each (i, &writer->instructions) {
        if (writer->instructions.items[i].kind == INSTRUCTION_RECORD) {
            writer->event_numbers.items[writer->instructions.items[i].site] = ++events;
        }
    }
}

static Ids list_modules(const Program *program, ScopeId scope) {
    Ids modules = {0};
    vec_reserve(&modules, 1);
    for (ScopeId id = scope_module(program, scope); id; id = scope_at(program, id)->parent) {
        if (scope_at(program, id)->kind == SCOPE_MODULE) {
            vec_push(&modules, id);
        }
    }
    return modules;
}

/* The outermost module that the site's first operation is in and its second is not, or 0. */
static ScopeId find_layer(const CodeSites *sites, uint32_t site) {
    const CodeSite *at = &sites->sites.items[site];
    if (at->repeats < 2) {
        return 0;
    }
    Ids first = list_modules(sites->program, site_example(sites, site)->scope);
    Ids second =
        list_modules(sites->program, sites->operations.items[at->operations.items[1]].scope);
    ScopeId layer = 0;
    while (!layer && first.count && second.count) {
        ScopeId id = vec_pop(&first);
        layer = id == vec_pop(&second) ? 0 : id;
    }
    vec_free(&first);
    vec_free(&second);
    return layer;
}

static const char *backward_node_name(const Program *program, ScopeId id) {
    while (id && !name_is_backward_node(program_text(program, scope_at(program, id)->name))) {
        id = scope_at(program, id)->parent;
    }
    return scope_operator_name(program, id);
}

/* Which of the like operators in its module, or else in its layer or step, the site is, from 1. It
 * is 0 if there is no other. */
static uint32_t find_ordinal(const CodeSites *sites, uint32_t site) {
    const Program *program = sites->program;
    const Operation *own = site_example(sites, site);
    uint32_t before = 0, all = 0;
    vec_each (i, &sites->sites) {
        const Operation *other = site_example(sites, i);
        bool is_like =
            other->pass == own->pass &&
            string_equal(operation_name(sites, other), operation_name(sites, own)) &&
            (sites->sites.items[i].repeats > 1) == (sites->sites.items[site].repeats > 1) &&
            scope_module(program, other->scope) == scope_module(program, own->scope) &&
            string_equal(backward_node_name(program, other->scope),
                         backward_node_name(program, own->scope));
        before += is_like && i < site;
        all += is_like;
    }
    return all > 1 ? before + 1 : 0;
}

/* The path of the modules around the scope, from inside the site's layer. */
static void write_modules(const PlanWriter *writer, uint32_t site, ScopeId scope,
                          const char *before) {
    const Program *program = writer->sites->program;
    Ids modules = list_modules(program, scope);
    modules.count =
        (uint32_t)min64(modules.count, ids_find(&modules, find_layer(writer->sites, site)));
    for (; modules.count; before = "/") {
        text_printf(writer->text, "%s%s", before,
                    program_text(program, scope_at(program, vec_pop(&modules))->name));
    }
    vec_free(&modules);
}

/* "aten::mm #2 of AddmmBackward0 in Attention_0/Linear_1 (model.py:12)" */
static void write_site(const PlanWriter *writer, uint32_t site) {
    const CodeSites *sites = writer->sites;
    const Program *program = sites->program;
    const Operation *operation = site_example(sites, site);
    Text *text = writer->text;
    uint32_t ordinal = find_ordinal(sites, site);
    text_add(text, operation_name(sites, operation));
    if (ordinal) {
        text_printf(text, " #%u", ordinal);
    }
    if (*backward_node_name(program, operation->scope)) {
        text_printf(text, " of %s", backward_node_name(program, operation->scope));
    }
    write_modules(writer, site, operation->scope, " in ");
    if (*scope_stack(program, operation->scope)) {
        text_add(text, " (");
        scope_write_source(program, operation->scope, text);
        text_add_char(text, ')');
    }
}

/* The caller frees it. */
static char *heading_of(const CodeSites *sites, uint32_t site) {
    uint32_t repeats = sites->sites.items[site].repeats;
    ScopeId layer = find_layer(sites, site);
    const char *name = program_text(sites->program, scope_at(sites->program, layer)->name);
    if (layer) {
        return string_printf("In each of %s %.*s modules, with the names that %s has:\n",
                             count_text(repeats).text, (int)module_class_length(name), name, name);
    }
    return repeats > 1
               ? string_printf("In each of %s repeats of a layer:\n", count_text(repeats).text)
               : string_copy("Once in a step:\n");
}

static bool is_in_module(const CodeSites *sites, uint32_t site, ScopeId module) {
    Ids modules = list_modules(sites->program, site_example(sites, site)->scope);
    bool is_in = ids_find(&modules, module) != NONE;
    vec_free(&modules);
    return is_in;
}

/* The outermost module inside the layer whose operators are exactly those sites, or 0. */
static ScopeId find_whole_module(const CodeSites *sites, uint32_t first, uint32_t last) {
    Ids modules = list_modules(sites->program, site_example(sites, first)->scope);
    uint32_t layer = ids_find(&modules, find_layer(sites, first));
    ScopeId whole = 0;
    for (uint32_t i = 0; i < modules.count && i < layer; i++) {
        bool fits = true;
        for (uint32_t site = 0; fits && site < sites->sites.count; site++) {
            fits = is_in_module(sites, site, modules.items[i]) == (first <= site && site <= last);
        }
        whole = fits ? modules.items[i] : whole;
    }
    vec_free(&modules);
    return whole;
}

/* Returns how many instructions it told: operators in a row that go on one stream share a line. */
static uint32_t write_run(const PlanWriter *writer, uint32_t index) {
    const Instruction *first = &writer->instructions.items[index];
    uint32_t count = 1;
    while (index + count < writer->instructions.count && first[count].kind == INSTRUCTION_RUN &&
           first[count].site == first->site + count && first[count].times == first->times &&
           first[count].stream == first->stream) {
        count++;
    }
    text_printf(writer->text,
                "  Run on stream '%s': ", object_name(writer->program, first->stream));
    ScopeId module = find_whole_module(writer->sites, first->site, first[count - 1].site);
    if (module) {
        write_modules(writer, first->site, module, "all of ");
        return count;
    }
    if (count > 2) {
        text_printf(writer->text, "the %u operators from ", count);
    }
    write_site(writer, first->site);
    if (count > 1) {
        text_add(writer->text, count > 2 ? " to " : " and ");
        write_site(writer, first[count - 1].site);
    }
    return count;
}

static void write_event(const PlanWriter *writer, const Instruction *instruction) {
    const uint32_t *numbers = writer->event_numbers.items;
    Text *text = writer->text;
    if (instruction->kind == INSTRUCTION_RECORD) {
        text_printf(text, "  Record event %u on stream '%s' after ", numbers[instruction->site],
                    object_name(writer->program, instruction->stream));
    } else if (instruction->stream == NONE) {
        text_printf(text, "  Synchronize event %u before ", numbers[instruction->source]);
    } else {
        text_printf(text, "  Make stream '%s' wait for event %u%s before ",
                    object_name(writer->program, instruction->stream), numbers[instruction->source],
                    instruction->source < instruction->site ? "" : " of the previous repeat");
    }
    write_site(writer, instruction->site);
}

/* Whether a backward operator moves, or a forward one that has a backward one. */
static bool moves_autograd_work(const PlanWriter *writer) {
    const Program *program = writer->sites->program;
    Map forwards = {0};
    bool moves = false;
    vec_each (id, &program->scopes) {
        map_put(&forwards, scope_tensor_operator(program, scope_at(program, id)->forward), true);
    }
    vec_each (i, &writer->instructions) {
        ScopeId scope = site_example(writer->sites, writer->instructions.items[i].site)->scope;
        moves |= writer->instructions.items[i].kind == INSTRUCTION_RUN && scope &&
                 (*backward_node_name(program, scope) || map_get(&forwards, scope) != NONE);
    }
    map_free(&forwards);
    return moves;
}

void site_plan_write(const CodeSites *sites, const Program *result, Text *text) {
    PlanWriter writer = {sites, result, .text = text};
    char *last_heading = string_copy("");
    list_instructions(&writer);
    for (uint32_t i = 0; i < writer.instructions.count;) {
        const Instruction *instruction = &writer.instructions.items[i];
        char *heading = heading_of(sites, instruction->site);
        text_add(text, string_equal(heading, last_heading) ? "" : heading);
        free(last_heading);
        last_heading = heading;
        if (instruction->kind == INSTRUCTION_RUN) {
            i += write_run(&writer, i);
        } else {
            write_event(&writer, instruction);
            i++;
        }
        if (instruction->times &&
            instruction->times < sites->sites.items[instruction->site].repeats) {
            text_printf(text, ", which only %s of them need%s", count_text(instruction->times).text,
                        instruction->times == 1 ? "s" : "");
        }
        text_add(text, ".\n");
    }
    if (sites->program->input->hides_buffers) {
        text_add(text, "Call record_stream on each tensor that crosses streams, so that its memory "
                       "is not used again too early.\n");
    }
    if (moves_autograd_work(&writer)) {
        text_add(text,
                 "PyTorch runs a backward node on the stream of its forward operator. To place "
                 "either as above, write it as a torch.autograd.Function.\n");
    }
    free(last_heading);
    vec_free(&writer.instructions);
    vec_free(&writer.event_numbers);
    map_free(&writer.instructions_by_key);
    map_free(&writer.sites_by_event);
}
