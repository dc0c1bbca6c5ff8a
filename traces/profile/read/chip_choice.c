#include "traces/profile/read/chip_choice.h"

#include "model/device/chips.h"

/* The first-generation 910 runs a collective's reductions as tasks of a type of their own. */
static const char *guess_device(const Capture *capture) {
    bool reduces = false;
    vec_each (i, &capture->tasks) {
        reduces = reduces || capture->tasks.items[i].type == ROW_REDUCE;
    }
    const char *name = reduces ? "atlas-910" : DEFAULT_DEVICE_NAME;
    program_add_note(capture->program,
                     "The capture names no chip: %s is %s, unless --recorded-on is given.", name,
                     reduces ? "inferred from its task types" : "assumed");
    return name;
}

static bool load_device(const Capture *capture, Error *error) {
    Program *program = capture->program;
    const char *chip = program_text(program, capture->chip);
    const char *name = capture->chip ? device_of_chip(chip) : guess_device(capture);
    if (!device_load(&program->device, name, error)) {
        return false;
    }
    if (!device_take_chip_variant(&program->device, chip) && capture->chip &&
        string_equal(name, "atlas-a2")) {
        program_add_note(
            program, "The profiler labels an A3 Ascend910B too, so this may be one. "
                     "The replay's timing is fitted either way; --recorded-on says which it is.");
    }
    return true;
}

/* Large kernels use one block for each core. So the chip is a smaller variant if some kernels fit
 * that variant exactly, and none fits the device's own count. */
static void infer_cores(Capture *capture) {
    Program *program = capture->program;
    int64_t own_cores = program->device.figures[FIGURE_CUBE_CORES];
    int64_t widest[2] = {0}; /* cube and vector blocks, among those that the device could hold */
    vec_each (i, &capture->tasks) {
        const CapturedTask *task = &capture->tasks.items[i];
        if (row_is_core_kernel(task->type) && task->detail != NONE) {
            const Operator *spec = &program->operators.items[task->detail];
            bool is_vector = spec->core == CORE_VECTOR;
            if ((is_vector || spec->core == CORE_CUBE) && spec->blocks <= own_cores << is_vector) {
                widest[is_vector] = max64(widest[is_vector], spec->blocks);
            }
        }
    }
    if (widest[0] < own_cores && widest[1] == 2 * widest[0] &&
        device_has_variant(program->device.name, widest[0], widest[1])) {
        capture->cube_cores = (uint32_t)widest[0];
        capture->vector_cores = (uint32_t)widest[1];
        program_add_note(program,
                         "The chip is taken to have %u cube and %u vector cores, as its widest "
                         "kernels use that many.",
                         capture->cube_cores, capture->vector_cores);
    }
}

bool capture_choose_device(Capture *capture, Error *error) {
    if (!capture->program->device.name && !load_device(capture, error)) {
        return false;
    }
    if (!capture->cube_cores) {
        infer_cores(capture);
    }
    return true;
}
