/* torch_npu's flight recorder and status files: which collective each rank had not finished. Both
 * are JSON, one file to a rank, and only the file's name says which rank. */
#include "model/text/yaml_tree.h"
#include "traces/plog/fields.h"
#include "traces/plog/logs.h"
#include "traces/scenario/reader.h"

typedef struct {
    Logs *logs;
    uint32_t file, source;
} StateReading;

static const char *text_at(const YamlNode *mapping, const char *key) {
    const YamlNode *node = yaml_find(mapping, key);
    return node && node->kind == YAML_SCALAR ? node->text : "";
}

static uint32_t number_at(const YamlNode *mapping, const char *key) {
    const char *text = text_at(mapping, key);
    return take_number(&text);
}

static LogSpot spot_of(const StateReading *reading, const YamlNode *node) {
    return (LogSpot){NO_TIME, reading->file, node->line};
}

/* The default group is the job itself, and has no name. */
static Name group_name(const StateReading *reading, const char *id) {
    char *text = string_printf("process group %s", id);
    Name name = *id && !string_equal(id, "0") ? names_add(&reading->logs->texts, text) : 0;
    free(text);
    return name;
}

static void add_error(const StateReading *reading, const YamlNode *node, const char *message,
                      FailureKind kind) {
    Logs *logs = reading->logs;
    logs->error_line_count++;
    vec_push(&logs->errors, (LoggedError){spot_of(reading, node), NO_TIME, reading->source,
                                          names_add(&logs->texts, message), 0,
                                          message_find_code(message), kind, .is_raised = true});
}

static void add_unfinished(const StateReading *reading, const YamlNode *node, const char *group,
                           LoggedOperation operation, const char *state) {
    Clue clue = clue_make(CLUE_FACTS);
    clue.is_error = true;
    clue.group = group_name(reading, group);
    clue.operation = operation;
    logs_add_clue(reading->logs, reading->source, spot_of(reading, node), clue);
    char *message = string_printf("its state is '%s'", state);
    add_error(reading, node, message, FAILED_UNFINISHED);
    free(message);
}

/* The sizes of the tensors, as in "8x1024, 4". */
static Name sizes_name(const StateReading *reading, const YamlNode *tensors) {
    Text text = {0};
    NodeList list = node_as_list(tensors);
    for (uint32_t i = 0; i < list.count; i++) {
        NodeList sizes = node_as_list(&list.items[i]);
        for (uint32_t d = 0; d < sizes.count && sizes.items[d].kind == YAML_SCALAR; d++) {
            text_printf(&text, "%s%s", d ? "x" : i ? ", " : "", sizes.items[d].text);
        }
    }
    Name name = names_add(&reading->logs->texts, text_string(&text));
    text_free(&text);
    return name;
}

static const char *first_text(const YamlNode *node) {
    NodeList list = node_as_list(node);
    return list.count && list.items[0].kind == YAML_SCALAR ? list.items[0].text : "";
}

/* Entries come in the order of their calls, so the first that is unfinished holds up the others. */
static void read_entries(const StateReading *reading, NodeList entries) {
    Names *names = &reading->logs->texts;
    for (uint32_t i = 0; i < entries.count; i++) {
        const YamlNode *entry = &entries.items[i];
        const char *state = text_at(entry, "state");
        if (!*state || string_equal(state, "completed")) {
            continue;
        }
        const char *name = text_at(entry, "profiling_name");
        bool is_p2p = string_equal(text_at(entry, "is_p2p"), "true");
        add_unfinished(
            reading, entry, first_text(yaml_find(entry, "process_group")),
            (LoggedOperation){
                .name = names_add(names, strchr(name, ':') ? strchr(name, ':') + 1 : name),
                .count = sizes_name(reading, yaml_find(entry, "input_sizes")),
                .type = names_add(names, first_text(yaml_find(entry, "input_dtypes"))),
                .index = number_at(entry, is_p2p ? "p2p_seq_id" : "collective_seq_id")},
            state);
        return;
    }
}

static void read_groups(const StateReading *reading, const YamlNode *groups) {
    for (uint32_t i = 0; groups && groups->kind == YAML_MAPPING && i < groups->count; i++) {
        const YamlNode *group = yaml_value(groups, i);
        Clue clue = clue_make(CLUE_GROUP_RANKS);
        clue.group = group_name(reading, text_at(group, "name"));
        clue.text = names_add(&reading->logs->texts, text_at(group, "ranks"));
        logs_add_clue(reading->logs, reading->source, spot_of(reading, group), clue);
    }
}

static void read_status(const StateReading *reading, const YamlNode *root) {
    NodeList operations = node_as_list(yaml_find(root, "last_comm_op"));
    for (uint32_t i = 0; i < operations.count; i++) {
        const YamlNode *last = &operations.items[i];
        if (string_equal(text_at(last, "status"), "start")) {
            Name name = names_add(&reading->logs->texts, text_at(last, "op_type"));
            add_unfinished(reading, last, text_at(last, "pg_id"),
                           (LoggedOperation){.name = name, .index = number_at(last, "seq")},
                           "start");
            break;
        }
    }
    const char *exception = text_at(root, "exception_message");
    if (*exception) {
        FailureKind kind = failure_kind_of(exception, message_find_code(exception));
        add_error(reading, root, exception, kind == FAILED_OTHER ? FAILED_EXCEPTION : kind);
    }
}

bool logs_read_torch_state(Logs *logs, uint32_t file, Error *error) {
    const char *path = logs->paths.items[file];
    YamlTree tree;
    bool ok = yaml_tree_load(&tree, path, error);
    if (ok) {
        StateReading reading = {logs, file, logs_add_source(logs, file, NONE)};
        LogSource *source = &logs->sources.items[reading.source];
        uint32_t stated = number_at(&tree.root, "global_rank");
        source->rank = stated == NONE ? log_file_name(path).rank : stated;
        source->size = NONE;
        ok = source->rank < RANK_LIMIT ||
             fail_at(error, path, 0,
                     "the file's name must give its rank, as hccl_trace_rank_3.json does");
        read_groups(&reading, yaml_find(&tree.root, "pg_config"));
        read_entries(&reading, node_as_list(yaml_find(&tree.root, "entries")));
        read_status(&reading, &tree.root);
        logs->line_count++;
        logs->known_line_count++;
    }
    yaml_tree_free(&tree);
    return ok;
}
