// Lists of convex parts that belong to no world, in the format of clt_body_set_parts.
#pragma once
#include "collision/query.h"
#include "collision/tree.h"

typedef CLT_ARRAY(clt_solid) clt_solids;

/// Checks a host's list, and appends a solid for each part. Their cores point into the list.
clt_status clt_read_parts(const double *parts, int32_t length, clt_solids *solids);
/// A box that holds the solid, relative to `origin`.
clt_box clt_solid_box(const clt_solid *solid, clt_xy origin);
/// Builds a tree of the solids' boxes, relative to `origin`. False when memory runs out.
bool clt_index_solids(clt_tree *tree, const clt_solids *solids, clt_xy origin);
