/* What the files on models share. */
#pragma once

#include "model/network/network.h"
#include "tools/virtual/session.h"

/* The loaded model with that id, or NULL. It needs the turn, and is good until that ends. */
const Network *loaded_network(uint32_t id);
/* The gear last set on the model, or else its largest. It needs the turn. */
uint32_t current_gear(uint32_t id, const Network *network);
