/* Reads the description in a compiled .om file. Weights and kernels are never touched. */
#pragma once

#include "model/network/network.h"
#include "model/network/protobuf.h"

#define OM_MAGIC "IMOD"

/* Whether these first bytes are an .om file's, or at any rate no text. */
bool om_recognise(const void *bytes, size_t length);
/* Fills a zero-initialised network and completes it. Free it either way. */
bool om_parse(Network *network, const char *label, const void *bytes, size_t length, Error *error);
/* Fills the network from the file's ModelDef message, and says what it lacks. */
bool om_read_model(Network *network, Proto model, Error *error);
