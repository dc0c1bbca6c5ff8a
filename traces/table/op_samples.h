/* An operator table's rows as samples to fit or to check against. */
#pragma once

#include "model/cost/fit/samples.h"

/* `type` is as in OpTableRequest. Collectives are left out. */
bool op_table_add_samples(Samples *samples, const char *path, const char *type, const char *source,
                          Error *error);
