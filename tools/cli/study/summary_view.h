/* Reads values back from a run's JSON summary. What is missing reads as "", 0 or empty. */
#pragma once

#include "model/base/numbers.h"

#include <yajl/yajl_tree.h>

static inline yajl_val view_get(yajl_val object, const char *key, yajl_type type) {
    return YAJL_IS_OBJECT(object) ? yajl_tree_get(object, (const char *[]){key, NULL}, type) : NULL;
}

static inline const char *view_text(yajl_val object, const char *key) {
    yajl_val value = view_get(object, key, yajl_t_string);
    return value ? value->u.string : "";
}

/* Held within 0 and the time limit, as a stored summary may have been edited. */
static inline int64_t view_integer(yajl_val object, const char *key) {
    yajl_val value = view_get(object, key, yajl_t_number);
    return YAJL_IS_INTEGER(value) ? max64(0, min64(value->u.number.i, TIME_LIMIT_NS)) : 0;
}

/* NULL past the end. */
static inline yajl_val view_item(yajl_val object, const char *key, size_t index) {
    yajl_val list = view_get(object, key, yajl_t_array);
    return list && index < list->u.array.len ? list->u.array.values[index] : NULL;
}

static inline const char *view_item_text(yajl_val object, const char *key, size_t index) {
    yajl_val item = view_item(object, key, index);
    return YAJL_IS_STRING(item) ? item->u.string : NULL;
}
