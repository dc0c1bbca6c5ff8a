#include "sim/check/trail.h"

void trail_free(Trail *trail) {
    vec_free(&trail->marks);
    vec_free(&trail->actors);
    vec_free(&trail->resources);
    vec_free(&trail->tasks);
}
