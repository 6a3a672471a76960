#pragma once
#include "queries/queries.h"

/// Brings the world's strays, and its grid, up to date. False when memory runs out.
bool clt_find_strays(clt_world *world);
