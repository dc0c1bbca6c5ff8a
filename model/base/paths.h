/* Small helpers for paths and folders. Returned strings and lists are the caller's to free. */
#pragma once

#include "model/base/vec.h"

#include <stdbool.h>

typedef VEC(char *) Paths;

/* The paths of a folder's entries whose names match the glob, sorted; none if it is unreadable. */
Paths folder_list(const char *folder, const char *glob);
void paths_free(Paths *paths);

bool path_is_folder(const char *path);
/* The last component. */
const char *path_name(const char *path);
bool path_name_matches(const char *path, const char *glob);
char *path_parent(const char *path);
/* Where a path leads that is written inside `file`, which may be NULL. */
char *path_beside(const char *file, const char *path);
