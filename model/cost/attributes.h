/* An operator's attributes, from JSON to numbers. */
#pragma once

#include "model/cost/operator.h"

/* Fills the shape's window and attributes. `json` may be NULL or "". */
bool op_attributes_parse(OpShape *shape, const char *json, Error *error);
