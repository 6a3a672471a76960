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

// Columns and rows, given distances from the extent's low corner. Rounding keeps it monotonic, which is all it needs.
CLT_INLINE i4 cells_at(float per_cell, f4 distances) {
    return __builtin_convertvector(f4_clamp(distances * per_cell, F4_ZERO, f4_all(1e9f)), i4);
}

static void choose_table(clt_grid *grid, int32_t count) {
    i4 last = cells_at(grid->per_cell, box_limits(grid->extent) - grid->extent);
    uint32_t columns = (uint32_t)last[0] + 1;
    uint32_t rows = (uint32_t)last[1] + 1;
    uint64_t cells = (uint64_t)columns * rows;
    uint32_t size = 16;
    while (size < cells && size < 8 * (uint32_t)count) size *= 2;
    grid->mask = size - 1;
    grid->size = (int32_t)(cells < size ? cells : size);
    // When cells must share entries, the golden ratio keeps nearby rows from sharing the same ones.
    grid->is_wrapped = cells > size;
    grid->row_step = cells <= size ? columns : (uint32_t)((float)size * 0.381966f) | 1;
}

CLT_STAGE bool clt_grid_build(clt_grid *grid, clt_node *leaves, int32_t count) {
    float limit = count > FEW ? SIZE_SPREAD * typical_size(leaves, count) : CLT_HUGE;
    f4 least = f4_all(-1e-3f);
    clt_box extent = f4_all(CLT_HUGE);
    int32_t filed = count;
    for (int32_t i = 0; i < filed;) {
        clt_box box = leaves[i].box;
        f4 sides = box - box_limits(box); // Negated.
        if (i4_bits(sides < -limit)) {
            clt_node leaf = leaves[i];
            leaves[i] = leaves[--filed];
            leaves[filed] = leaf;
        } else {
            least = f4_min(least, sides);
            extent = box_union(extent, box);
            i++;
        }
    }
    grid->items.count = 0;
    grid->cell = f4_least(least)[0] * -1.0001f;
    grid->per_cell = 1 / grid->cell;
    grid->extent = extent;

    choose_table(grid, filed);
    int32_t size = grid->size;
    if (!RESERVE(grid->starts, size + 2) || !RESERVE(grid->boxes, filed) || !RESERVE(grid->items, filed) ||
        !clt_tree_build(&grid->large, leaves + filed, count - filed)) {
        return false;
    }

    int32_t *starts = grid->starts.at;
    __builtin_memset(starts, 0, (size_t)(size + 2) * sizeof *starts);
    const clt_grid layout = *grid;
    for (int32_t i = 0; i < filed; i++) {
        i4 cell = cells_at(layout.per_cell, leaves[i].box - extent);
        int32_t entry = (int32_t)(((uint32_t)cell[1] * layout.row_step + (uint32_t)cell[0]) & layout.mask);
        // A box from a stranger's bytes may be inside out, and so start beyond the extent.
        leaves[i].skip = entry < size ? entry : 0;
        starts[leaves[i].skip + 2]++;
    }
    int32_t fullest = 0;
    for (int32_t i = 2, total = 0; i < size + 2; i++) {
        fullest = starts[i] > fullest ? starts[i] : fullest;
        starts[i] = total += starts[i];
    }
    grid->fullest = fullest;
    for (int32_t i = 0; i < filed; i++) {
        int32_t at = starts[leaves[i].skip + 1]++;
        layout.items.at[at] = leaves[i].item;
        layout.boxes.at[at] = leaves[i].box;
    }
    grid->items.count = filed;
    return true;
}

int32_t clt_grid_population(const clt_grid *grid, clt_box box) {
    i4 cell = cells_at(grid->per_cell, box - grid->extent);
    uint32_t entry = ((uint32_t)cell[1] * grid->row_step + (uint32_t)cell[0]) & grid->mask;
    return entry < (uint32_t)grid->size ? grid->starts.at[entry + 1] - grid->starts.at[entry] : 0;
}

void clt_grid_release(clt_grid *grid) {
    clt_array_release(&grid->starts.raw);
    clt_array_release(&grid->boxes.raw);
    clt_array_release(&grid->items.raw);
    clt_array_release(&grid->large.raw);
}

// Tests entries [from, to), without a branch on the outcome. With `row` of 0 or more, only boxes of that row count.
CLT_INLINE int32_t scan(const clt_grid *grid, f4 limits, int32_t from, int32_t to, int32_t row, int32_t *found,
                        int32_t count, int32_t most) {
    const clt_box *boxes = grid->boxes.at;
    const int32_t *items = grid->items.at;
    for (int32_t i = from; i < to && count < most; i++) {
        found[count] = items[i];
        bool meets = i4_bits(boxes[i] <= limits) == 15;
        count += row >= 0 && meets ? cells_at(grid->per_cell, boxes[i] - grid->extent)[1] == row : meets;
    }
    return count;
}

CLT_STAGE int32_t clt_grid_query_some(const clt_grid *grid, clt_box box, int32_t *found, int32_t most) {
    int32_t count = 0;
    for (int32_t cursor = 0, item; count < most && (item = clt_tree_next(&grid->large, box, &cursor)) >= 0;)
        found[count++] = item;
    int32_t filed = grid->items.count;
    if (filed == 0 || !box_overlaps(box, grid->extent)) return count;

    f4 limits = box_limits(box);
    f4 inside = box_limits(f4_max(box, grid->extent));
    i4 cells = cells_at(grid->per_cell, F4_SHUFFLE(box - grid->cell, inside, 0, 1, 4, 5) -
                                            F4_SHUFFLE(grid->extent, grid->extent, 0, 1, 0, 1));
    uint32_t left = (uint32_t)cells[0];
    uint32_t top = (uint32_t)cells[1];
    uint32_t columns = (uint32_t)cells[2] - left + 1;
    uint32_t bottom = (uint32_t)cells[3];
    if (filed <= FEW || columns > grid->mask || (uint64_t)columns * (bottom - top + 1) > (uint64_t)filed) {
        return scan(grid, limits, 0, filed, -1, found, count, most);
    }
    const int32_t *starts = grid->starts.at;
    for (uint32_t row = top; row <= bottom && count < most; row++) {
        uint32_t first = (row * grid->row_step + left) & grid->mask;
        if (!grid->is_wrapped) {
            count = scan(grid, limits, starts[first], starts[first + columns], -1, found, count, most);
            continue;
        }
        // A run that passes the end of the table goes on at its start.
        for (uint32_t end = first + columns;; first = 0, end -= grid->mask + 1) {
            int32_t to = end > grid->mask ? filed : starts[end];
            count = scan(grid, limits, starts[first], to, (int32_t)row, found, count, most);
            if (end <= grid->mask) break;
        }
    }
    return count;
}
