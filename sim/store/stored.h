/* Reads a run database. Files are opened read-only, and nothing is left beside them. */
#pragma once

#include "sim/store/query.h"
#include "sim/store/store.h"

/* The format's version, from the start of a file; NONE if that is not a run database's. */
uint32_t stored_header_version(const void *bytes, size_t length);
/* Whether the file is a run database, of any version. */
bool stored_recognise(const char *path);
/* Refuses other files and newer formats. Close the result with sqlite3_close. */
sqlite3 *stored_open(const char *path, Error *error);
/* Checks that the file has that run; 0 becomes its first. */
bool stored_choose_run(StoredReader *reader, uint32_t *run, Error *error);
/* Appends the scenario that holds the run's program and device; run 0 is the file's first. */
bool stored_read_scenario(const char *path, uint32_t run, Text *scenario, Error *error);
/* Appends the property's value; false if there is none. */
bool stored_read_property(sqlite3 *database, const char *key, Text *value);
