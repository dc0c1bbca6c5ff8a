/* Floating point that gives the same bits on every CPU, C library and locale. It uses only the
 * operations that IEEE 754 rounds exactly. */
#pragma once

#include "model/base/units.h"

/* Steps over a number such as "-1.5e3". False if there is none, or its size is absurd. */
bool decimal_read(const char **at, double *value);
/* To at most nine significant digits. */
ShortText decimal_text(double value);
/* A value that decimal_text and decimal_read carry unchanged. */
double decimal_round(double value, int significant_digits);

/* For positive finite values. */
double portable_log(double value);
double portable_exp(double value);
