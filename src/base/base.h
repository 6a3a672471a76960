// What every part of the engine is written in. It knows nothing of physics.
#pragma once
#include "base/arena.h"
#include "base/array.h"
#include "base/lanes.h"
#include "base/memory.h"
#include "base/pair_set.h"
#include "base/trig.h"
#include "base/union_find.h"
#include "base/vec.h"
#include "clatter.h"
