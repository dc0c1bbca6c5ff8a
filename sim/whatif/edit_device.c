/* Edits that change the device under the program. */
#include "sim/whatif/editor.h"

/* A rank's own value would hide the device's. */
static void set_figure(Program *program, FigureSetting setting) {
    program->device.figures[setting.figure] = setting.value;
    vec_each (r, &program->ranks) {
        FigureSettings *own = &program->ranks.items[r].figures;
        vec_each (i, own) {
            if (own->items[i].figure == setting.figure) {
                own->items[i] = setting;
            }
        }
    }
}

bool edit_device(Editor *editor, const Edit *edit) {
    Program *program = editor->program;
    if (edit->device) {
        device_free(&program->device);
        program->device = device_clone(edit->device);
        editor_say(editor, "moved to device '%s'", program->device.name);
        editor_assume(editor,
                      "tasks with a duration of their own take as long on the other device");
    }
    for (uint32_t i = 0; i < edit->figure_count; i++) {
        const FigureInfo *info = &FIGURE_INFO[edit->figures[i].figure];
        set_figure(program, edit->figures[i]);
        editor_say(editor, "set %s to %s", info->key,
                   quantity_text(info->quantity, edit->figures[i].value).text);
    }
    return true;
}

bool edit_remove_overhead(Editor *editor, const Edit *edit) {
    (void)edit;
    set_figure(editor->program, (FigureSetting){FIGURE_KERNEL_GAP, 0});
    editor_say(editor, "removed the profiler's gap after each kernel");
    return true;
}
