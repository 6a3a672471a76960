#include "collision/grid.h"

/// A box more than this many times the typical size goes to the tree.
#define SIZE_SPREAD 2.5f
/// With so few boxes, testing them all is quickest.
#define FEW 24

CLT_INLINE uint32_t float_bits(float value) {
    uint32_t bits;
    __builtin_memcpy(&bits, &value, sizeof bits);
    return bits;
}

// Near the geometric mean, since a float's bits grow with its logarithm; a few giants hardly move it.
static float typical_size(const clt_node *leaves, int32_t count) {
    uint64_t sum = 0;
    int32_t samples = 0;
    for (int32_t i = 0; i < count; i += 1 + (count >> 8), samples++) sum += float_bits(absf(box_size(leaves[i].box)));
    uint32_t mean = samples ? (uint32_t)(sum / (uint64_t)samples) : 0;
    float size;
    __builtin_memcpy(&size, &mean, sizeof size);
    return size;
}

// Column or row, given the distance from the extent's low side. Rounding keeps it monotonic, which is all it needs.
CLT_INLINE uint32_t cell_at(const clt_grid *grid, float distance) {
    return (uint32_t)(int32_t)clampf(distance * grid->per_cell, 0, 1e9f);
}

static void choose_table(clt_grid *grid, int32_t count) {
    uint32_t columns = cell_at(grid, -grid->extent[2] - grid->extent[0]) + 1;
    uint32_t rows = cell_at(grid, -grid->extent[3] - grid->extent[1]) + 1;
    uint64_t cells = (uint64_t)columns * rows;
    uint32_t size = 16;
    while (size < cells && size < 3 * (uint32_t)count) size *= 2;
    grid->mask = size - 1;
    // When cells must share entries, the golden ratio keeps nearby rows from sharing the same ones.
    grid->row_step = cells <= size ? columns : (uint32_t)((float)size * 0.381966f) | 1;
}

CLT_STAGE bool clt_grid_build(clt_grid *grid, clt_node *leaves, int32_t count) {
    float limit = count > FEW ? SIZE_SPREAD * typical_size(leaves, count) : CLT_HUGE;
    float cell = 1e-3f;
    clt_box extent = f4_all(CLT_HUGE);
    int32_t filed = count;
    for (int32_t i = 0; i < filed;) {
        clt_node leaf = leaves[i];
        float size = box_size(leaf.box);
        if (size > limit) {
            leaves[i] = leaves[--filed];
            leaves[filed] = leaf;
        } else {
            cell = maxf(cell, size);
            extent = box_union(extent, leaf.box);
            i++;
        }
    }
    grid->items.count = 0;
    grid->cell = cell * 1.0001f;
    grid->per_cell = 1 / grid->cell;
    grid->extent = extent;
    grid->stride = filed + 3;
    choose_table(grid, filed);
    int32_t size = (int32_t)grid->mask + 1;
    if (!RESERVE(grid->starts, size + 2) || !RESERVE(grid->boxes, 4 * grid->stride) || !RESERVE(grid->items, filed) ||
        !clt_tree_build(&grid->large, leaves + filed, count - filed)) {
        return false;
    }

    int32_t *starts = grid->starts.at;
    __builtin_memset(starts, 0, (size_t)(size + 2) * sizeof *starts);
    for (int32_t i = 0; i < filed; i++) {
        f4 offset = leaves[i].box - extent;
        leaves[i].skip = (int32_t)((cell_at(grid, offset[1]) * grid->row_step + cell_at(grid, offset[0])) & grid->mask);
        starts[leaves[i].skip + 2]++;
    }
    for (int32_t i = 2, total = 0; i < size + 2; i++) starts[i] = total += starts[i];
    float *boxes = grid->boxes.at;
    int32_t stride = grid->stride;
    for (int32_t i = 0; i < filed; i++) {
        int32_t at = starts[leaves[i].skip + 1]++;
        grid->items.at[at] = leaves[i].item;
        for (int lane = 0; lane < 4; lane++) boxes[lane * stride + at] = leaves[i].box[lane];
    }
    for (int32_t i = 0; i < 12; i++) boxes[i / 3 * stride + filed + i % 3] = CLT_HUGE;
    grid->items.count = filed;
    return true;
}

void clt_grid_release(clt_grid *grid) {
    clt_array_release(&grid->starts.raw);
    clt_array_release(&grid->boxes.raw);
    clt_array_release(&grid->items.raw);
    clt_array_release(&grid->large.raw);
}

// Tests entries [from, to) four at a time. With `row` of 0 or more, boxes filed under another row are passed over.
CLT_INLINE int32_t scan(const clt_grid *grid, f4 limits, int32_t from, int32_t to, int32_t row, int32_t *found,
                        int32_t count) {
    int32_t stride = grid->stride;
    for (int32_t i = from; i < to; i += 4) {
        const float *at = grid->boxes.at + i;
        i4 hits = (f4_load(at) <= limits[0]) & (f4_load(at + stride) <= limits[1]) &
                  (f4_load(at + 2 * stride) <= limits[2]) & (f4_load(at + 3 * stride) <= limits[3]);
        for (uint32_t bits = i4_bits(hits & ((i4){0, 1, 2, 3} < to - i)); bits; bits &= bits - 1) {
            int32_t lane = __builtin_ctz(bits);
            found[count] = grid->items.at[i + lane];
            count += row < 0 || cell_at(grid, at[stride + lane] - grid->extent[1]) == (uint32_t)row;
        }
    }
    return count;
}

CLT_STAGE int32_t clt_grid_query(const clt_grid *grid, clt_box box, int32_t *found) {
    int32_t count = 0;
    for (int32_t cursor = 0, item; (item = clt_tree_next(&grid->large, box, &cursor)) >= 0;) found[count++] = item;
    int32_t filed = grid->items.count;
    if (filed == 0 || !box_overlaps(box, grid->extent)) return count;

    f4 limits = box_limits(box);
    f4 inside = f4_max(box, grid->extent);
    uint32_t left = cell_at(grid, box[0] - grid->cell - grid->extent[0]);
    uint32_t top = cell_at(grid, box[1] - grid->cell - grid->extent[1]);
    uint32_t columns = cell_at(grid, -inside[2] - grid->extent[0]) - left + 1;
    uint32_t bottom = cell_at(grid, -inside[3] - grid->extent[1]);
    if (filed <= FEW || columns > grid->mask || (uint64_t)columns * (bottom - top + 1) > (uint64_t)filed) {
        return scan(grid, limits, 0, filed, -1, found, count);
    }
    const int32_t *starts = grid->starts.at;
    for (uint32_t row = top; row <= bottom; row++) {
        uint32_t first = (row * grid->row_step + left) & grid->mask;
        // A run that passes the end of the table goes on at its start.
        for (uint32_t end = first + columns;; first = 0, end -= grid->mask + 1) {
            int32_t to = end > grid->mask ? filed : starts[end];
            count = scan(grid, limits, starts[first], to, (int32_t)row, found, count);
            if (end <= grid->mask) break;
        }
    }
    return count;
}
