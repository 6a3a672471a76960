// A counting-sorted grid for boxes of similar size, with a tree for the few that are much larger. Built whole.
#pragma once
#include "collision/tree.h"

typedef struct clt_grid {
    /// A box is filed under the cell of its low corner. Cells are numbered row by row, modulo the table's size.
    clt_ints starts;
    /// The filed boxes in cell order.
    CLT_ARRAY(clt_box) boxes;
    clt_ints items;
    clt_tree large;
    /// Entries in the table, and whether that is fewer than there are cells.
    int32_t size;
    bool is_wrapped;
    int32_t fullest; ///< The most boxes under one entry.
    /// No filed box is longer than a cell.
    float cell, per_cell;
    clt_box extent;
    uint32_t row_step, mask;
} clt_grid;

/// Builds from `count` leaves, which it reorders. False when memory runs out.
bool clt_grid_build(clt_grid *grid, clt_node *leaves, int32_t count);
void clt_grid_release(clt_grid *grid);
/// How many boxes are filed where this one would be.
int32_t clt_grid_population(const clt_grid *grid, clt_box box);
/// Writes the items whose boxes overlap `box`, each once, and returns how many. `found` has room for all and one more.
/// It stops at `most`.
int32_t clt_grid_query_some(const clt_grid *grid, clt_box box, int32_t *found, int32_t most);

CLT_INLINE int32_t clt_grid_query(const clt_grid *grid, clt_box box, int32_t *found) {
    return clt_grid_query_some(grid, box, found, INT32_MAX);
}
