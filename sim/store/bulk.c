#include "sim/store/bulk.h"

#include "model/base/memory.h"
#include "model/base/units.h"
#include "sim/store/sqlite_header.h"

#include <string.h>

enum {
    PAGE_INTERIOR = 2,
    PAGE_LEAF = 10,
    LEAF_HEADER_BYTES = 8,
    CELL_COUNT_AT = 3,
    CELLS_START_AT = 5,
    CHILD_BYTES = 4,
    POINTER_BYTES = 2,
    LOCK_BYTE = 1 << 30, /* the page that holds it stays unused */
    MOST_LEVELS = 20,
    PAGES_BETWEEN_SAVES = 256
};

/* A record after its length. All lengths and types are below 128, so each is one byte. */
typedef struct {
    uint32_t length;
    uint8_t bytes[2 + BULK_MOST_COLUMNS * (1 + sizeof(int64_t))];
} Payload;

/* The page being filled at one height. Cells grow down from its end, and their pointers up. */
typedef struct {
    uint8_t *bytes;
    uint32_t cells, cells_start, last_cell_bytes;
} Level;

typedef struct {
    sqlite3_file *handle;
    const OutputFile *file;
    uint32_t page_bytes, usable_bytes, page_count;
    Level levels[MOST_LEVELS]; /* from the leaves up */
    int status;
} Tree;

static void encode(Payload *payload, const int64_t *columns, int width) {
    static const uint8_t type_by_size[] = {0, 1, 2, 3, 4, 5, 5, 6, 6};
    static const uint8_t size_by_type[] = {0, 1, 2, 3, 4, 6, 8, 0, 0, 0};
    enum { TYPE_NULL = 0, TYPE_ZERO = 8 };
    uint8_t *at = payload->bytes + 2 + width;
    for (int i = 0; i < width; i++) {
        int64_t value = columns[i];
        uint64_t magnitude = (uint64_t)(value < 0 ? ~value : value);
        uint8_t type = value == NO_TIME ? TYPE_NULL
                       : value == 0 || value == 1
                           ? (uint8_t)(TYPE_ZERO + value)
                           : type_by_size[(64 - __builtin_clzll(magnitude | 1)) / 8 + 1];
        payload->bytes[2 + i] = type;
        big_endian_put(at, size_by_type[type], (uint64_t)value);
        at += size_by_type[type];
    }
    payload->length = (uint32_t)(at - payload->bytes);
    payload->bytes[0] = (uint8_t)(payload->length - 1);
    payload->bytes[1] = (uint8_t)(1 + width);
}

static uint32_t child_bytes(int height) { return height ? CHILD_BYTES : 0; }

static uint32_t pointers_end(const Level *level, int height) {
    return LEAF_HEADER_BYTES + child_bytes(height) + level->cells * POINTER_BYTES;
}

static void put_cell(Level *level, int height, uint32_t child, const Payload *payload) {
    level->last_cell_bytes = child_bytes(height) + payload->length;
    level->cells_start -= level->last_cell_bytes;
    uint8_t *cell = level->bytes + level->cells_start;
    big_endian_put(cell, child_bytes(height), child);
    memcpy(cell + child_bytes(height), payload->bytes, payload->length);
    big_endian_put(level->bytes + pointers_end(level, height), POINTER_BYTES, level->cells_start);
    level->cells++;
}

/* Returns the cell's child. */
static uint32_t take_last_cell(Level *level, int height, Payload *payload) {
    const uint8_t *cell = level->bytes + level->cells_start;
    payload->length = level->last_cell_bytes - child_bytes(height);
    memcpy(payload->bytes, cell + child_bytes(height), payload->length);
    level->cells_start += level->last_cell_bytes;
    level->cells--;
    return big_endian_get(cell, child_bytes(height));
}

static void write_at(Tree *tree, const uint8_t *bytes, uint32_t length, int64_t offset) {
    if (!tree->status) {
        tree->status = tree->handle->pMethods->xWrite(tree->handle, bytes, (int)length, offset);
    }
}

static uint32_t new_page(Tree *tree) {
    if (tree->page_count % PAGES_BETWEEN_SAVES == 0) {
        output_file_start_saving(tree->file);
    }
    tree->page_count += tree->page_count == LOCK_BYTE / tree->page_bytes ? 2 : 1;
    return tree->page_count;
}

/* Writes the level out as that page, and empties it. */
static void write_page(Tree *tree, int height, uint32_t page, uint32_t last_child) {
    Level *level = &tree->levels[height];
    uint32_t unused_at = pointers_end(level, height);
    memset(level->bytes + unused_at, 0, level->cells_start - unused_at);
    level->bytes[0] = height ? PAGE_INTERIOR : PAGE_LEAF;
    big_endian_put(level->bytes + CELL_COUNT_AT, 2, level->cells);
    big_endian_put(level->bytes + CELLS_START_AT, 2, level->cells_start);
    big_endian_put(level->bytes + LEAF_HEADER_BYTES, child_bytes(height), last_child);
    write_at(tree, level->bytes, tree->page_bytes, (int64_t)(page - 1) * tree->page_bytes);
    level->cells = 0;
    level->cells_start = tree->usable_bytes;
}

/* A full page hands its last record up to divide it from the next, which so is never empty. */
static void add_record(Tree *tree, Payload *payload) {
    uint32_t child = 0;
    for (int height = 0;; height++) {
        Level *level = &tree->levels[height];
        if (!level->bytes) {
            *level = (Level){NEW_ARRAY(uint8_t, tree->page_bytes), 0, tree->usable_bytes};
        }
        if (pointers_end(level, height) + POINTER_BYTES + child_bytes(height) + payload->length <=
            level->cells_start) {
            put_cell(level, height, child, payload);
            return;
        }
        Payload divider;
        uint32_t page = new_page(tree);
        write_page(tree, height, page, take_last_cell(level, height, &divider));
        put_cell(level, height, child, payload);
        child = page;
        *payload = divider;
    }
}

static void finish_tree(Tree *tree, uint32_t root_page) {
    uint32_t child = 0;
    for (int height = 0; tree->levels[height].bytes; height++) {
        uint32_t page = tree->levels[height + 1].bytes ? new_page(tree) : root_page;
        write_page(tree, height, page, child);
        free(tree->levels[height].bytes);
        child = page;
    }
}

int bulk_write(sqlite3 *database, const OutputFile *file, uint32_t root_page, BulkRows rows) {
    Tree tree = {.file = file};
    uint8_t header[HEADER_BYTES];
    int status = sqlite3_file_control(database, "main", SQLITE_FCNTL_FILE_POINTER, &tree.handle);
    status = status ? status : tree.handle->pMethods->xRead(tree.handle, header, sizeof header, 0);
    if (status) {
        return status;
    }
    tree.page_bytes = big_endian_get(header + PAGE_BYTES_AT, 2);
    tree.usable_bytes = tree.page_bytes - header[RESERVED_BYTES_AT];
    tree.page_count = big_endian_get(header + PAGE_COUNT_AT, 4);
    for (uint32_t row = 0; row < rows.count && !tree.status; row++) {
        int64_t columns[BULK_MOST_COLUMNS];
        Payload payload;
        rows.fill(rows.context, row, columns);
        encode(&payload, columns, rows.width);
        add_record(&tree, &payload);
    }
    finish_tree(&tree, root_page);
    /* A new count of changes tells SQLite that its cache is stale. */
    uint32_t changes = big_endian_get(header + CHANGES_AT, 4) + 1;
    big_endian_put(header + CHANGES_AT, 4, changes);
    big_endian_put(header + PAGE_COUNT_VALID_FOR_AT, 4, changes);
    big_endian_put(header + PAGE_COUNT_AT, 4, tree.page_count);
    write_at(&tree, header, sizeof header, 0);
    return tree.status;
}
