/* Edits that change the device under the program. */
#include "sim/edit/kernel_estimates.h"
#include "sim/program/unmodelled.h"

/* A scenario may change cores only to see what hangs, so it is not refused for lacking shapes. */
static bool report_kernels(Editor *editor, const Edit *edit, const DeviceEdit *change) {
    if (!change->shaped && change->shapeless && editor->program->input->is_measured) {
        return editor_refuse_without_shapes(editor);
    }
    editor_note_not_costed(editor, edit, change->shapeless,
                           "kernels without shapes, models and AI CPU kernels");
    editor_lean_kernels(editor, &change->estimates);
    return true;
}

static bool has_own_host_time(const Call *call) {
    return op_purpose(call->op) != PURPOSE_HOST && call->host_ns != NO_TIME;
}

static bool is_timed_copy(const Call *call) {
    return op_moves_bytes(call->op) && call->duration_ns != NO_TIME;
}

static bool is_timed_collective(const Call *call) {
    return op_communicates(call->op) && call->duration_ns != NO_TIME;
}

/* The figures from `first` to `last` cost only the calls that have no time of their own. */
static const struct {
    Figure first, last;
    bool (*keeps_time)(const Call *call);
    const char *what, *other_edit;
    bool costs_added_ranks; /* so it does count beside the edit `ranks` */
} COST_FIGURES[] = {
    {FIGURE_LAUNCH_CALL, FIGURE_OTHER_CALL, has_own_host_time, "host call", "scale_host"},
    {FIGURE_H2D_LATENCY, FIGURE_D2D_BANDWIDTH, is_timed_copy, "copy call", "scale"},
    {FIGURE_RANKS_PER_NODE, FIGURE_HAS_AICPU_COLLECTIVES, is_timed_collective, "collective",
     "scale_link", true},
    {FIGURE_LINK_LATENCY, FIGURE_REDUCE_SLOWDOWN, is_timed_collective, "collective", "scale_link"},
    {FIGURE_NETWORK_STEP, FIGURE_NETWORK_BANDWIDTH, is_timed_collective, "collective", "scale_link",
     true},
};

static void report_own_times(Editor *editor, const Edit *edit) {
    for (size_t row = 0; row < COUNT_OF(COST_FIGURES); row++) {
        const char *key = NULL;
        for (uint32_t i = 0; i < edit->figure_count; i++) {
            Figure figure = edit->figures[i].figure;
            bool is_among = figure >= COST_FIGURES[row].first && figure <= COST_FIGURES[row].last;
            key = is_among ? FIGURE_INFO[figure].key : key;
        }
        bool is_set = key && !(editor->scales_ranks && COST_FIGURES[row].costs_added_ranks);
        int64_t count = 0;
        for (CallId id = 0; is_set && id < editor->program->calls.count; id++) {
            count += COST_FIGURES[row].keeps_time(&editor->program->calls.items[id]);
        }
        if (count) {
            program_add_unmodelled(editor->program, edit->place,
                                   "%s does not change the %s %s%s whose time is given or was "
                                   "recorded; the edit %s does",
                                   key, count_text(count).text, COST_FIGURES[row].what,
                                   plural(count), COST_FIGURES[row].other_edit);
        }
    }
}

bool edit_device(Editor *editor, const Edit *edit) {
    Program *program = editor->program;
    Device device = device_clone(edit->device ? edit->device : &program->device);
    if (edit->device) {
        editor_say(editor, "changed the device to '%s'", device.name);
    }
    bool changes_costs = edit->device != NULL;
    bool is_other_device = device.built_in != program->device.built_in;
    for (uint32_t i = 0; i < edit->figure_count; i++) {
        FigureSetting setting = edit->figures[i];
        const FigureInfo *info = &FIGURE_INFO[setting.figure];
        device.figures[setting.figure] = setting.value;
        changes_costs |= info->quantity == QUANTITY_RATE || (setting.figure >= FIGURE_LAUNCH_CALL &&
                                                             setting.figure <= FIGURE_OTHER_CALL);
        editor_say(editor, "set %s to %s", info->key,
                   quantity_text(info->quantity, setting.value).text);
    }
    uint32_t first_note = program->notes.count;
    DeviceEdit change = {edit->figures, edit->figure_count};
    program_change_device(program, &device, &change);
    for (uint32_t i = first_note; i < program->notes.count; i++) {
        editor_say(editor, "%s", program_text(program, program->notes.items[i]));
    }
    if ((changes_costs || change.changes_chip) && program->input->is_measured) {
        editor_assume(editor, "host calls, copies, collectives and kernels without shapes take as "
                              "long as was recorded");
    } else if (edit->device) {
        editor_assume(
            editor, "the durations that the scenario gives without shapes hold on that device too");
    }
    report_own_times(editor, edit);
    if (is_other_device && !change.changes_chip && program->input->is_measured) {
        program_add_unmodelled(program, edit->place,
                               "every task and host call keeps its recorded time on %s",
                               program->device.name);
    }
    bool ok = report_kernels(editor, edit, &change);
    vec_free(&change.estimates);
    return ok;
}

bool edit_remove_overhead(Editor *editor, const Edit *edit) {
    (void)edit;
    program_remove_profiler_overhead(editor->program);
    editor_say(editor, "took the profiler's pauses out from between tasks");
    if (editor->program->input->is_profiled) {
        editor_assume(editor,
                      "the capture's pace between kernels comes from the profiler, and host "
                      "calls are no faster without it");
    }
    return true;
}
