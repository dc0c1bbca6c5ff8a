/* The `models:` section, and the arguments of the calls that set gears, shapes and AIPP. */
#pragma once

#include "traces/scenario/syntax.h"

/* For the rank being read, or for all. `section` may be NULL. */
bool read_models(ScenarioReader *reader, const YamlNode *section);
/* Writes the models among the objects, if there are any. */
void write_models(ScenarioWriter *writer, const Ids *objects, int indent);

/* A setter's arguments make sense only together and with their model. So each key is merely known
 * here, settle_setting reads them all, and the one marked WRITES_SETTING writes them all. */
extern const ValueType SETTING_VALUE;
enum { WRITES_SETTING = 1 };

bool settle_setting(ScenarioReader *reader, const YamlNode *node, Draft *draft);
