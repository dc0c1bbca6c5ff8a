/* Reads what a profiler database says of the device: its tasks, its collectives and its chip. */
#pragma once

#include "traces/profile/read/database_rows.h"

bool device_tables_read(const ProfileDatabase *database, Capture *capture, Progress *progress,
                        Error *error);
