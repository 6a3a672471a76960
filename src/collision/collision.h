// Two shapes against each other, and ways to find the pairs worth trying. It knows no world.
#pragma once
#include "collision/clip.h"
#include "collision/grid.h"
#include "collision/manifold.h"
#include "collision/partners.h"
#include "collision/parts.h"
#include "collision/query.h"
#include "collision/sweep.h"
#include "collision/tree.h"
#include "collision/wide_tree.h"
