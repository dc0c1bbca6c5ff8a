/* Fits one operator type's law, and measures it on shapes left out. */
#pragma once

#include "model/cost/fit/samples.h"
#include "model/cost/predictor.h"

typedef struct {
    Roofline roofline; /* stands in for what too few measurements cannot show */
    double cores;
} Chip;

/* There must be a sample. The law's source and error are the caller's to fill in. */
Law law_fit(const SampleList *samples, const Chip *chip);

/* Five-fold cross-validation over distinct shapes. Appends each measured kernel's relative error,
 * in millionths; nothing if there is only one shape. Of the `whole` law only the tile size is kept,
 * as the search for it is slow. */
void law_cross_validate(const Law *whole, const SampleList *samples, const Chip *chip,
                        Numbers *errors);
/* Appends such an error for each time that the sample was measured. */
void sample_add_errors(Numbers *errors, const Sample *sample, int64_t predicted_ns);
