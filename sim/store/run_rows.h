/* Turns one run into rows. */
#pragma once

#include "sim/store/rows.h"
#include "sim/store/store.h"

void run_rows_write(RowWriter *writer, const RunToStore *stored, uint32_t run);
