/* Reads what a profiler database says of the host: its calls, and the framework's events. */
#pragma once

#include "traces/profile/read/database_rows.h"

/* Fills only the capture's calls, threads, operator flows and framework events, whose names go into
 * `names`. It does not use the capture's program. */
bool host_tables_read(const ProfileDatabase *database, Capture *capture, Names *names,
                      Error *error);
