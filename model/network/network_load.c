/* Finds out whether a file or a block of memory holds a compiled model or a description. */
#include "model/base/input_file.h"
#include "model/base/paths.h"
#include "model/network/network_file.h"
#include "model/network/om_file.h"

#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { READ_LIMIT_BYTES = 1 << 30 };

typedef struct {
    const void *bytes;
    size_t length;
    void *mapping;
    Text text;
} ModelFileContents;

/* A model can be gigabytes of weights, of which a mapping reads none. */
static bool map_if_compiled(const char *path, ModelFileContents *contents) {
    struct stat status;
    bool regular = stat(path, &status) == 0 && S_ISREG(status.st_mode);
    int file = regular ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (file < 0) {
        return false;
    }
    char start[sizeof OM_MAGIC] = "";
    void *mapping = read(file, start, strlen(OM_MAGIC)) > 0 && string_equal(start, OM_MAGIC)
                        ? mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, file, 0)
                        : MAP_FAILED;
    close(file);
    if (mapping != MAP_FAILED) {
        *contents = (ModelFileContents){mapping, (size_t)status.st_size, mapping};
    }
    return mapping != MAP_FAILED;
}

static bool contents_open(ModelFileContents *contents, const char *path, Error *error) {
    if (map_if_compiled(path, contents)) {
        return true;
    }
    if (!input_file_load_text(path, READ_LIMIT_BYTES, &contents->text, error)) {
        return false;
    }
    contents->bytes = text_string(&contents->text);
    contents->length = contents->text.length;
    return contents->length || fail_at(error, path, 0, "the file is empty");
}

static void contents_close(ModelFileContents *contents) {
    if (contents->mapping) {
        munmap(contents->mapping, contents->length);
    }
    text_free(&contents->text);
}

/* The description stands at the top, or is the only entry of a scenario's `models:`. */
static bool read_document(Network *network, const YamlReader *reader, const YamlNode *root) {
    const YamlNode *models = yaml_find(root, "models");
    if (models && (models->kind != YAML_MAPPING || models->count != 1 ||
                   yaml_value(models, 0)->kind != YAML_MAPPING)) {
        return yaml_fail(reader, models, "to be loaded as a model, a file must describe just one");
    }
    if (models) {
        return network_read(network, yaml_key(models, 0)->text, reader, yaml_value(models, 0));
    }
    if (root->kind != YAML_MAPPING) {
        return fail_at(reader->error, reader->path, 0,
                       "this is neither an .om file nor a model's description in YAML");
    }
    const char *file_name = path_name(reader->path);
    char *name = string_printf("%.*s", (int)strcspn(file_name, "."), file_name);
    bool read = network_read(network, *name ? name : "model", reader, root);
    free(name);
    return read;
}

static bool parse(Network *network, Device *device, const char *label, const void *bytes,
                  size_t length, Error *error) {
    static const char LFS_POINTER[] = "version https://git-lfs";
    YamlTree tree = {0};
    bool read = false;
    if (length >= strlen(LFS_POINTER) && memcmp(bytes, LFS_POINTER, strlen(LFS_POINTER)) == 0) {
        (void)fail_at(error, label, 0, "this is a Git LFS pointer, not the model itself");
        error_add_help(error, "fetch it with 'git lfs pull'");
    } else if (om_recognise(bytes, length)) {
        read = om_parse(network, label, bytes, length, error);
    } else {
        YamlReader reader = {label, error};
        read = yaml_tree_parse(&tree, label, bytes, length, error) &&
               read_document(network, &reader, &tree.root);
        const YamlNode *named = read && device ? yaml_find(&tree.root, "device") : NULL;
        read = read && (!named || named->is_null || device_read(device, &reader, named));
    }
    yaml_tree_free(&tree);
    return read;
}

bool network_parse(Network *network, const char *label, const void *bytes, size_t length,
                   Code *code, Error *error) {
    bool read = parse(network, NULL, label, bytes, length, error);
    *code = read ? CODE_OK : CODE_MODEL_DATA_INVALID;
    return read;
}

bool network_load(Network *network, const char *path, Code *code, Error *error) {
    ModelFileContents contents = {0};
    *code = CODE_MODEL_PATH_INVALID;
    bool loaded = contents_open(&contents, path, error) &&
                  network_parse(network, path, contents.bytes, contents.length, code, error);
    contents_close(&contents);
    return loaded;
}

bool network_load_with_device(Network *network, Device *device, const char *path, Error *error) {
    ModelFileContents contents = {0};
    bool loaded = contents_open(&contents, path, error) &&
                  parse(network, device, path, contents.bytes, contents.length, error);
    contents_close(&contents);
    return loaded;
}

bool network_load_om(Network *network, const char *path, Error *error) {
    ModelFileContents contents = {0};
    bool loaded = contents_open(&contents, path, error) &&
                  om_parse(network, path, contents.bytes, contents.length, error);
    contents_close(&contents);
    return loaded;
}
