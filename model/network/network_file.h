/* Models from and to files: a compiled .om, or a description in YAML. Each reader fills a
 * zero-initialised network, which must be freed whether or not it succeeds. */
#pragma once

#include "model/device/device.h"
#include "model/network/network.h"
#include "model/text/yaml_read.h"

/* Tells the two kinds apart by content. On failure `code` is what aclmdlLoadFromFile returns. */
bool network_load(Network *network, const char *path, Code *code, Error *error);
/* The same from memory; `label` names it in messages. */
bool network_parse(Network *network, const char *label, const void *bytes, size_t length,
                   Code *code, Error *error);

/* As network_load. If the file is a scenario that names a device, that is read too, unless `device`
 * is NULL. */
bool network_load_with_device(Network *network, Device *device, const char *path, Error *error);

/* Only a compiled model. */
bool network_load_om(Network *network, const char *path, Error *error);

/* From an entry of a scenario's `models:`: a description, or the path of a file that has one. Paths
 * are relative to the reader's file. */
bool network_read(Network *network, const char *name, const YamlReader *reader,
                  const YamlNode *node);
/* Lines of YAML, indented that far, that network_read turns into the same model with no file
 * beside them. */
void network_write(const Network *network, int indent, Text *text);

/* A list of whole numbers, or one alone. Appends to `values`. */
bool numbers_read(Numbers *values, const YamlReader *reader, const YamlNode *node,
                  const char *what);
/* The name of an input, or its index. An index need not be in range. */
bool input_index_read(uint32_t *index, const Network *network, const YamlReader *reader,
                      const YamlNode *node);
