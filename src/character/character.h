// Characters: kinematic bodies that a host moves by offsets, and that steps carry with what they stand on.
#pragma once
#include "queries/queries.h"

/// Before bodies are predicted, puts each character's weight on its ground.
void clt_weigh_characters(clt_world *world);
/// Once the step's bodies have moved, moves each character with its ground, and out of the walls that came into it.
void clt_carry_characters(clt_world *world);
