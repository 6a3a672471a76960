// Liquids: particles that press on each other and on the bodies. flow.h describes the method.
#pragma once
#include "solver/solver.h"

// flow.c
/// Moves the liquids through the step, and adds their forces to the bodies' predictions.
bool clt_advance_liquids(clt_world *world);
/// Once the bodies have moved, sweeps the particles along with those that did not go where the liquid expected.
void clt_reconcile_liquids(clt_world *world);

// solids.c
/// A body that only the liquid acted on goes exactly where the liquid took it.
void clt_follow_liquids(clt_world *world);
