// What queries keep between calls. No step reads it, and no snapshot holds it. See queries/search.c.
#pragma once
#include "collision/collision.h"

/// A body's marks.
enum {
    MARK_HIDDEN = 1 << 0,
    MARK_SKIPPED = 1 << 1,
    /// Listed in `moved`.
    MARK_MOVED = 1 << 2,
};

/// Trees of strays. Each is at least twice as large as the next.
#define MOST_RUNS 32

/// A shape as a sweep sees it, relative to where that starts.
typedef struct clt_obstacle {
    clt_box box;
    /// Its core starts at `first` in `cores`.
    int32_t first, count;
    double radius;
    clt_xy position; ///< Of its body.
    clt_xy one_way;  ///< Unit, or zero.
    clt_handle body; ///< As in a clt_hit.
    int32_t part;
    /// Anything but 0 takes it out of every sweep.
    uint8_t is_ignored;
} clt_obstacle;

typedef struct clt_search {
    /// For each shape: the node in `strays` that stands for it, plus 1; or 0 if the broad phase has it right.
    clt_ints places;
    clt_tree strays;
    CLT_ARRAY(uint8_t) marks;
    /// The slots that have each mark.
    clt_ints hidden, skipped, moved;
    /// What the last query found, and the bodies that it looked at.
    CLT_ARRAY(clt_hit) found;
    clt_ints seen;
    // Scratch.
    clt_tree leaves;
    clt_ints in_grid;
    CLT_ARRAY(clt_obstacle) obstacles;
    CLT_ARRAY(clt_xy) cores;

    /// Where each tree in `strays` ends.
    int32_t run_ends[MOST_RUNS];
    int32_t runs;
    /// Every stray is in `strays` or `moved`.
    bool is_ready;
    bool is_draft;
    clt_world *draft;
} clt_search;

#define SEARCH_ARRAYS 12
_Static_assert(offsetof(clt_search, run_ends) == SEARCH_ARRAYS * sizeof(clt_array), "The arrays come first");
