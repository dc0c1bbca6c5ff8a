/* Loads recordings, and joins them with a profile of the same run. */
#include "traces/recording/recording.h"

#include "model/base/input_file.h"
#include "model/base/units.h"
#include "traces/profile/profile.h"
#include "traces/recording/reader.h"

#include <string.h>

enum { READ_BYTES = 1 << 20 };

RecordingHeader recording_header(const char *path) {
    Text start = {0};
    Error ignored;
    RecordingHeader header = {0};
    if (input_file_peek(path, sizeof header, &start, &ignored) &&
        recording_detect(start.bytes, start.length)) {
        memcpy(&header, start.bytes, start.length < sizeof header ? start.length : sizeof header);
    }
    text_free(&start);
    return header;
}

bool recording_parse(const char *label, const void *bytes, size_t length, Program *program,
                     Ids *uncosted, Error *error) {
    Communicators communicators = {0};
    bool ok = recording_parse_rank(label, bytes, length, program, uncosted, &communicators, error);
    communicators_join(&communicators, program);
    return ok;
}

static bool load_one(const char *path, Progress *progress, Program *program, Ids *uncosted,
                     Communicators *communicators, Error *error) {
    InputFile *file = input_file_open(path, error);
    if (!file) {
        return false;
    }
    size_t capacity = (size_t)input_file_size(file) + READ_BYTES;
    char *bytes = memory_resize(NULL, capacity, 1);
    size_t length = 0;
    bool ok = true;
    for (size_t added = 1; ok && added; length += added) {
        if (capacity - length < READ_BYTES) {
            capacity *= 2;
            bytes = memory_resize(bytes, capacity, 1);
        }
        ok = input_file_read(file, bytes + length, READ_BYTES, &added, error);
        progress_report(progress, "reading", input_file_position(file), input_file_size(file));
    }
    input_file_close(file);
    ok = ok && recording_parse_rank(path, bytes, length, program, uncosted, communicators, error);
    free(bytes);
    return ok;
}

static bool join_profile(const char *const *paths, uint32_t count, Progress *progress,
                         Program *program, Ids *uncosted, Error *error) {
    Program profile;
    program_init(&profile);
    Measurements unused = {0};
    bool ok =
        profile_load(&(InputRequest){paths, count, .progress = progress, .measurements = &unused},
                     &profile, error);
    measurements_free(&unused);
    if (ok && profile.ranks.count != program->ranks.count) {
        ok = fail_at(error, paths[0], 0, "the profile has %u rank%s, and there %s %u recording%s",
                     profile.ranks.count, plural(profile.ranks.count),
                     program->ranks.count == 1 ? "is" : "are", program->ranks.count,
                     plural(program->ranks.count));
    }
    if (ok) {
        recording_take_durations(program, uncosted, &profile);
    }
    program_free(&profile);
    return ok;
}

static void note_uncosted(Program *program, const Ids *uncosted, bool was_simulated) {
    if (uncosted->count) {
        program_add_note(
            program, "%s launch%s no known duration and %s %s, such as '%s': %s.",
            count_text(uncosted->count).text, uncosted->count == 1 ? " has" : "es have",
            uncosted->count == 1 ? "takes" : "take", duration_text(UNKNOWN_KERNEL_NS).text,
            call_task_name(program, &program->calls.items[uncosted->items[0]]),
            was_simulated ? "give durations with --costs or aclsim.h"
                          : "give a profile of the same run as well");
    }
}

bool recording_load(const char *const *paths, uint32_t count, Progress *progress, Program *program,
                    Error *error) {
    VEC(const char *) profiles = {0};
    Ids uncosted = {0};
    Communicators communicators = {0};
    bool simulated = false;
    bool ok = true;
    for (uint32_t i = 0; ok && i < count; i++) {
        RecordingHeader header = recording_header(paths[i]);
        if (*header.magic) {
            simulated = simulated || header.simulated;
            ok = load_one(paths[i], progress, program, &uncosted, &communicators, error);
        } else {
            vec_push(&profiles, paths[i]);
        }
    }
    communicators_join(&communicators, program);
    if (ok && profiles.count) {
        ok = join_profile(profiles.items, profiles.count, progress, program, &uncosted, error);
    }
    if (ok) {
        note_uncosted(program, &uncosted, simulated);
    }
    vec_free(&profiles);
    vec_free(&uncosted);
    return ok;
}
