#include "model/cost/operator.h"

#include "model/base/memory.h"
#include "model/cost/attributes.h"

#include <math.h>
#include <string.h>
#include <strings.h>

/* Far above any device's memory, and low enough for exact arithmetic in doubles. */
#define ELEMENT_LIMIT 1e15

/* One entry of a list such as "FLOAT16;INT64". */
typedef struct {
    const char *bytes;
    size_t length;
} ListItemText;

const char *const PACKING_WORDS[] = {"ND", "5HD", "NZ", "Z", NULL};

static const char PADDING[] = " \t\"[]()";

/* Steps to the next entry; past the end, the last one repeats. */
static ListItemText next_entry(const char **list) {
    const char *start = *list + strspn(*list, PADDING);
    size_t length = strcspn(start, ";");
    if (start[length]) {
        *list = start + length + 1;
    }
    while (length && strchr(PADDING, start[length - 1])) {
        length--;
    }
    return (ListItemText){start, length};
}

static bool entry_is(ListItemText entry, const char *word) {
    return strlen(word) == entry.length && strncasecmp(entry.bytes, word, entry.length) == 0;
}

static ListItemText without_prefix(ListItemText entry, const char *prefix) {
    size_t length = strlen(prefix);
    bool has = entry.length > length && strncasecmp(entry.bytes, prefix, length) == 0;
    return has ? (ListItemText){entry.bytes + length, entry.length - length} : entry;
}

/* The first number in a type's name is its bits; of those without one, most have 32. */
static void read_dtype(Tensor *tensor, ListItemText entry) {
    entry = without_prefix(entry, "DT_");
    int bits = 0;
    size_t at = 0;
    while (at < entry.length && (entry.bytes[at] < '0' || entry.bytes[at] > '9')) {
        at++;
    }
    for (; at < entry.length && entry.bytes[at] >= '0' && entry.bytes[at] <= '9' && bits < 99;
         at++) {
        bits = bits * 10 + entry.bytes[at] - '0';
    }
    if (!bits) {
        bits = entry_is(entry, "BOOL")                    ? 8
               : entry_is(entry, "DOUBLE")                ? 64
               : entry_is(entry, "HALF") || !entry.length ? 16
                                                          : 32;
    }
    tensor->bits = bits;
    tensor->element_bytes = (bits + 7) / 8;
    tensor->is_integer =
        entry_is(entry, "BOOL") || (entry.length && strchr("IiUu", entry.bytes[0]));
}

void tensor_set_dtype(Tensor *tensor, const char *dtype) { read_dtype(tensor, next_entry(&dtype)); }

static void set_dims(Tensor *tensor, Packing layout, int rank, const double *dims) {
    memmove(tensor->dims, dims, (size_t)rank * sizeof *dims);
    tensor->rank = rank;
    tensor->layout = layout;
}

static void read_format(Tensor *tensor, ListItemText entry) {
    entry = without_prefix(entry, "FORMAT_");
    const char *colon = memchr(entry.bytes, ':', entry.length);
    entry.length = colon ? (size_t)(colon - entry.bytes) : entry.length;
    double *d = tensor->dims;
    int rank = tensor->rank;
    tensor->block_rows = tensor_dim(tensor, -2);
    tensor->block_columns = tensor_dim(tensor, -1);
    tensor->has_channels_last =
        (entry_is(entry, "NHWC") && rank == 4) || (entry_is(entry, "NDHWC") && rank == 5);
    bool weights =
        entry_is(entry, "FRACTAL_Z") || entry_is(entry, "FracZ") || entry_is(entry, "FRACTAL_Z_3D");
    if (entry_is(entry, "NC1HWC0") && rank == 5) {
        set_dims(tensor, PACKING_CHANNEL_BLOCKS, 4, (double[]){d[0], d[1] * d[4], d[2], d[3]});
    } else if (entry_is(entry, "NDC1HWC0") && rank == 6) {
        set_dims(tensor, PACKING_CHANNEL_BLOCKS, 5,
                 (double[]){d[0], d[2] * d[5], d[1], d[3], d[4]});
    } else if (entry_is(entry, "NHWC") && rank == 4) {
        set_dims(tensor, PACKING_PLAIN, 4, (double[]){d[0], d[3], d[1], d[2]});
    } else if (entry_is(entry, "NDHWC") && rank == 5) {
        set_dims(tensor, PACKING_PLAIN, 5, (double[]){d[0], d[4], d[1], d[2], d[3]});
    } else if (weights && rank == 4) {
        set_dims(tensor, PACKING_WEIGHT_TILES, 2, (double[]){d[0] * d[3], d[1] * d[2]});
    } else if (entry_is(entry, "FRACTAL_NZ") && rank >= 4) {
        double columns = d[rank - 4] * d[rank - 1];
        d[rank - 4] = d[rank - 3] * d[rank - 2];
        d[rank - 3] = columns;
        set_dims(tensor, PACKING_MATRIX_TILES, rank - 2, d);
    }
}

/* The reverse of read_format. Returns the rank as written. */
static int written_dims(const Tensor *tensor, double written[RANK_LIMIT]) {
    const double *d = tensor->dims;
    int rank = tensor->rank;
    double rows = tensor->block_rows;
    double columns = tensor->block_columns;
    memcpy(written, d, sizeof tensor->dims);
    if (tensor->has_channels_last) {
        memcpy(written + 1, d + 2, (size_t)(rank - 2) * sizeof *d);
        written[rank - 1] = d[1];
    } else if (tensor->layout == PACKING_CHANNEL_BLOCKS) {
        written[1] = d[2];
        written[rank - 3] = ceil(d[1] / columns);
        written[rank++] = columns;
    } else if (tensor->layout != PACKING_PLAIN) {
        written[rank - 2] =
            ceil(d[tensor->layout == PACKING_WEIGHT_TILES ? 0 : rank - 1] / columns);
        written[rank - 1] = ceil(d[tensor->layout == PACKING_WEIGHT_TILES ? 1 : rank - 2] / rows);
        written[rank++] = rows;
        written[rank++] = columns;
    }
    return rank;
}

void tensor_write_shape(const Tensor *tensor, Text *text) {
    double written[RANK_LIMIT];
    int rank = written_dims(tensor, written);
    for (int i = 0; i < rank; i++) {
        text_printf(text, "%s%.0f", i ? "," : "", written[i]);
    }
}

static bool read_dims(Tensor *tensor, ListItemText entry, Error *error) {
    const char *end = entry.bytes + entry.length;
    int shown = entry.length < 80 ? (int)entry.length : 80;
    double elements = 1;
    for (const char *at = entry.bytes; at < end; at += strspn(at, " ")) {
        const char *start = at;
        double dim = 0;
        for (; at < end && *at >= '0' && *at <= '9' && dim <= ELEMENT_LIMIT; at++) {
            dim = dim * 10 + (*at - '0');
        }
        elements *= dim > 1 ? dim : 1;
        if (elements > ELEMENT_LIMIT || tensor->rank == RANK_LIMIT) {
            return fail(error,
                        "the shape '%.*s' is past the limit of %d dimensions or 10^15 elements",
                        shown, entry.bytes, RANK_LIMIT);
        }
        bool has_digits = at > start;
        at += strspn(at, " ");
        if (!has_digits || (at < end && !strchr(",x", *at))) {
            return fail(error, "'%.*s' is not a shape: write whole numbers, such as 8,2048", shown,
                        entry.bytes);
        }
        tensor->dims[tensor->rank++] = dim;
        at += at < end;
    }
    return true;
}

/* The profiler writes NULL for a kernel that was launched directly, and N/A elsewhere. */
static bool is_given(const char *text) {
    return text && *text && !string_equal(text, "NULL") && !entry_is(next_entry(&text), "N/A");
}

static void add_tensor(Tensors *tensors, const Tensor *tensor) {
    tensors->count++;
    if (tensors->kept_count < KEPT_TENSORS) {
        tensors->kept[tensors->kept_count++] = *tensor;
    } else {
        tensors->other_bytes += tensor_elements(tensor) * tensor->element_bytes;
    }
}

static bool read_tensors(Tensors *tensors, const char *shapes, const char *dtypes,
                         const char *formats, Error *error) {
    dtypes = is_given(dtypes) ? dtypes : "";
    formats = formats ? formats : "";
    for (int slot = 0, more = is_given(shapes); more; slot++) {
        more = strchr(shapes, ';') != NULL;
        Tensor tensor = {.slot = slot};
        ListItemText dtype = next_entry(&dtypes);
        if (!read_dims(&tensor, next_entry(&shapes), error)) {
            return false;
        }
        read_dtype(&tensor, dtype);
        read_format(&tensor, next_entry(&formats));
        bool is_absent = !tensor.rank && entry_is(without_prefix(dtype, "DT_"), "UNDEFINED");
        if (!is_absent) {
            add_tensor(tensors, &tensor);
        }
    }
    return true;
}

static CubeWork cube_work_of(const char *type) {
    static const struct {
        const char *part;
        CubeWork work;
    } parts[] = {
        {"MatMul", CUBE_WORK_MATMUL},          {"Gemm", CUBE_WORK_MATMUL},
        {"FullyConnection", CUBE_WORK_MATMUL}, {"Conv2D", CUBE_WORK_CONVOLUTION},
        {"Conv3D", CUBE_WORK_CONVOLUTION},     {"Convolution", CUBE_WORK_CONVOLUTION},
        {"FusedDbnDw", CUBE_WORK_CONVOLUTION}, {"Attention", CUBE_WORK_ATTENTION},
    };
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (strcasestr(type, parts[i].part)) {
            return parts[i].work;
        }
    }
    return CUBE_WORK_NONE;
}

static Tensor likely_output(const OpShape *shape) {
    const Tensor *left = &shape->inputs.kept[0];
    const Tensor *right = &shape->inputs.kept[1];
    if (shape->cube_work == CUBE_WORK_NONE || shape->inputs.count < 2 || left->rank < 2) {
        return *op_largest_tensor(shape);
    }
    Tensor output = *left;
    if (shape->cube_work == CUBE_WORK_MATMUL) {
        bool transposed = tensor_dim(right, -2) != tensor_dim(left, -1);
        output.dims[output.rank - 1] = tensor_dim(right, transposed ? -2 : -1);
        if (left->bits <= 8) {
            tensor_set_dtype(&output, "FLOAT16");
        }
    } else if (shape->cube_work == CUBE_WORK_CONVOLUTION) {
        output.dims[1] = tensor_dim(right, right->layout == PACKING_WEIGHT_TILES ? 1 : 0);
    }
    return tensor_elements(&output) <= ELEMENT_LIMIT ? output : *left;
}

static bool has_open_dimension(const char *shapes) {
    return shapes && (strstr(shapes, "-1") || strstr(shapes, "-2"));
}

bool op_text_has_shapes(const OpText *text) {
    return (is_given(text->input_shapes) || is_given(text->output_shapes)) &&
           !has_open_dimension(text->input_shapes) && !has_open_dimension(text->output_shapes);
}

bool op_shape_parse(OpShape *shape, const OpText *text, Error *error) {
    *shape = (OpShape){.type = text->type ? text->type : ""};
    shape->cube_work = cube_work_of(shape->type);
    if (!op_text_has_shapes(text)) {
        return true;
    }
    const char *first_dtype = text->input_dtypes ? text->input_dtypes : "";
    char *inherited = string_printf("%.*s", (int)strcspn(first_dtype, ";"), first_dtype);
    bool ok = read_tensors(&shape->inputs, text->input_shapes, text->input_dtypes,
                           text->input_formats, error) &&
              read_tensors(&shape->outputs, text->output_shapes,
                           is_given(text->output_dtypes) ? text->output_dtypes : inherited,
                           text->output_formats, error) &&
              op_attributes_parse(shape, text->attributes, error);
    free(inherited);
    if (ok && !shape->inputs.count) {
        add_tensor(&shape->inputs, &(Tensor){.element_bytes = 2, .bits = 16});
    }
    if (ok && !shape->outputs.count) {
        Tensor output = likely_output(shape);
        add_tensor(&shape->outputs, &output);
        shape->has_inferred_output = true;
    }
    return ok;
}

size_t op_stem_length(const char *type) {
    size_t length = strlen(type);
    if (length > 2 && type[length - 1] == 'D' && !strchr("123N", type[length - 2])) {
        length--;
    }
    if (length > 2 && strchr("Vv", type[length - 2]) && strchr("123456789", type[length - 1])) {
        length -= 2;
    }
    return length;
}

double op_attribute(const OpShape *shape, const char *name, double otherwise) {
    for (int i = 0; i < shape->attribute_count; i++) {
        if (string_equal(shape->attributes[i].name, name)) {
            return shape->attributes[i].value;
        }
    }
    return otherwise;
}

double tensor_elements(const Tensor *tensor) {
    double elements = 1;
    for (int i = 0; i < tensor->rank; i++) {
        elements *= tensor->dims[i];
    }
    return elements;
}

double tensor_dim(const Tensor *tensor, int axis) {
    axis += axis < 0 ? tensor->rank : 0;
    return axis >= 0 && axis < tensor->rank && tensor->dims[axis] > 0 ? tensor->dims[axis] : 1;
}

double tensors_bytes(const Tensors *tensors) {
    double bytes = tensors->other_bytes;
    for (int i = 0; i < tensors->kept_count; i++) {
        bytes += tensor_elements(&tensors->kept[i]) * tensors->kept[i].element_bytes;
    }
    return bytes;
}

double op_bytes(const OpShape *shape) {
    return tensors_bytes(&shape->inputs) + tensors_bytes(&shape->outputs);
}

const Tensor *op_largest_tensor(const OpShape *shape) {
    const Tensor *largest = &shape->inputs.kept[0];
    for (int i = 1; i < op_tensor_count(shape); i++) {
        if (tensor_elements(op_tensor(shape, i)) > tensor_elements(largest)) {
            largest = op_tensor(shape, i);
        }
    }
    return largest;
}

static double matrix_elements(const Tensor *tensor) {
    return tensor_dim(tensor, -1) * tensor_dim(tensor, -2);
}

/* MK x KN / MN is K squared, whichever operand is transposed. */
static double matmul_flops(const Tensor *left, const Tensor *right, const Tensor *output) {
    if (left->rank > right->rank || output->rank > right->rank) {
        double depth_squared =
            tensor_elements(left) * matrix_elements(right) / fmax(1, tensor_elements(output));
        return 2 * tensor_elements(output) * sqrt(depth_squared);
    }
    return 2 * tensor_elements(output) *
           sqrt(matrix_elements(left) * matrix_elements(right) / matrix_elements(output));
}

/* Forwards or backwards, each weight meets each position of the smaller feature map once. */
static double convolution_flops(const OpShape *shape) {
    bool makes_weights = strcasestr(shape->type, "Filter");
    const Tensor *weights = makes_weights ? &shape->outputs.kept[0] : &shape->inputs.kept[1];
    for (int i = op_tensor_count(shape) - 1; i >= 0; i--) {
        weights =
            op_tensor(shape, i)->layout == PACKING_WEIGHT_TILES ? op_tensor(shape, i) : weights;
    }
    int map_rank = strcasestr(shape->type, "3D") ? 5 : 4;
    double positions = 0;
    for (int i = 0; i < op_tensor_count(shape); i++) {
        const Tensor *map = op_tensor(shape, i);
        double own = tensor_elements(map) / tensor_dim(map, 1);
        if (map != weights && map->rank == map_rank && own > 1 &&
            (positions == 0 || own < positions)) {
            positions = own;
        }
    }
    return 2 * tensor_elements(weights) * fmax(1, positions);
}

/* Layouts differ in where the sequence lies; it is taken to be the keys' longest outer axis. */
static double attention_flops(const Tensor *queries, const Tensor *keys) {
    double sequence = 1;
    for (int i = 0; i + 1 < keys->rank; i++) {
        sequence = fmax(sequence, keys->dims[i]);
    }
    return 4 * tensor_elements(queries) * sequence;
}

double op_flops(const OpShape *shape) {
    const Tensor *inputs = shape->inputs.kept;
    switch (shape->inputs.count < 2 ? CUBE_WORK_NONE : shape->cube_work) {
    case CUBE_WORK_MATMUL:
        return matmul_flops(&inputs[0], &inputs[1], &shape->outputs.kept[0]);
    case CUBE_WORK_CONVOLUTION:
        return convolution_flops(shape);
    case CUBE_WORK_ATTENTION:
        return attention_flops(&inputs[0], &inputs[1]);
    default:
        return 0;
    }
}
