// A hashed grid with several cell sizes. Each box sits in one cell: that of its low corner, on the finest level
// whose cells are as large as the box. So a move costs the same whatever the box's size.
#include <stddef.h>

#include "base/base.h"
#include "sprites/pair.h"

#define LEVELS 12
#define LEVEL_RATIO 4.0
#define LARGEST_CELL_INDEX 1e9
#define MOST_SLOTS (1 << 22)
#define NONE (-1)

/// Boxes grow by this many px, so that rounding cannot hide a pair that just touches.
#define MARGIN 1e-4

typedef struct box {
    double low[2], high[2];
} box;

typedef struct item {
    box bounds;
    int32_t level; ///< NONE while the slot is vacant.
    int32_t cell[2];
    int32_t before, after; ///< Neighbours in the bucket's list.
} item;

typedef struct level {
    double cells_per_px;
    double largest; ///< The largest box that it has held, in px; 0 if none.
} level;

struct clt_sprite_grid {
    item *items;
    clt_sprite *sprites; ///< By slot, apart from the items so that a search stays in the cache.
    int32_t *buckets;    ///< Room for twice the capacity, of which `mask + 1` are in use.
    int32_t count, capacity;
    uint32_t mask;
    bool built; ///< Cells are chosen at the first query, when the sizes are known.
    level levels[LEVELS];

    // The last query's answer, in rising order. It serves until its box, or a slot from `first` on, changes.
    int32_t *found;
    int32_t found_count, cursor, first;
    box asked;
    bool answered;
};

/// Covers the collider all along its path.
static box box_of(clt_sprite *sprite) {
    clt_sprite_settle(sprite);
    box bounds;
    for (int axis = 0; axis < 2; axis++) {
        double travel = sprite->travel[axis];
        double reach = __builtin_fabs(sprite->half[axis]) + MARGIN;
        bounds.low[axis] = sprite->center[axis] - reach - (travel > 0 ? travel : 0);
        bounds.high[axis] = sprite->center[axis] + reach - (travel < 0 ? travel : 0);
    }
    return bounds;
}

static double size_of(const box *bounds) {
    double width = bounds->high[0] - bounds->low[0];
    double height = bounds->high[1] - bounds->low[1];
    double size = width > height ? width : height;
    return size > MARGIN ? size : MARGIN;
}

static bool boxes_meet(const box *a, const box *b) {
    return a->low[0] <= b->high[0] && b->low[0] <= a->high[0] && a->low[1] <= b->high[1] && b->low[1] <= a->high[1];
}

static bool boxes_equal(const box *a, const box *b) {
    return a->low[0] == b->low[0] && a->low[1] == b->low[1] && a->high[0] == b->high[0] && a->high[1] == b->high[1];
}

static int32_t cell_at(const level *on, double coordinate) {
    double cell = __builtin_floor(coordinate * on->cells_per_px);
    if (!(cell > -LARGEST_CELL_INDEX)) return (int32_t)-LARGEST_CELL_INDEX;
    return (int32_t)(cell < LARGEST_CELL_INDEX ? cell : LARGEST_CELL_INDEX);
}

static int32_t *bucket_at(const clt_sprite_grid *grid, int32_t depth, int32_t x, int32_t y) {
    // Cells of one row stay neighbours in memory.
    uint32_t row = ((uint32_t)y * LEVELS + (uint32_t)depth) * 0x9E3779B1U;
    return &grid->buckets[((row >> 9) + (uint32_t)x) & grid->mask];
}

static void link_item(clt_sprite_grid *grid, int32_t slot) {
    item *it = &grid->items[slot];
    double size = size_of(&it->bounds);
    it->level = 0;
    while (it->level < LEVELS - 1 && size * grid->levels[it->level].cells_per_px > 1) it->level++;
    level *on = &grid->levels[it->level];
    if (size > on->largest) on->largest = size;
    for (int axis = 0; axis < 2; axis++) it->cell[axis] = cell_at(on, it->bounds.low[axis]);

    int32_t *head = bucket_at(grid, it->level, it->cell[0], it->cell[1]);
    it->before = NONE;
    it->after = *head;
    if (*head != NONE) grid->items[*head].before = slot;
    *head = slot;
}

static void unlink_item(clt_sprite_grid *grid, const item *it) {
    if (it->after != NONE) grid->items[it->after].before = it->before;
    if (it->before != NONE) {
        grid->items[it->before].after = it->after;
    } else {
        *bucket_at(grid, it->level, it->cell[0], it->cell[1]) = it->after;
    }
}

/// The mean size of the boxes no larger than `limit`.
static double mean_size(const clt_sprite_grid *grid, double limit) {
    double sum = 0;
    int32_t count = 0;
    for (int32_t slot = 0; slot < grid->count; slot++) {
        const item *it = &grid->items[slot];
        if (it->level == NONE || size_of(&it->bounds) > limit) continue;
        sum += size_of(&it->bounds);
        count++;
    }
    return count > 0 ? sum / count : 1;
}

static void build(clt_sprite_grid *grid) {
    // The second mean leaves out the few huge boxes, such as walls, that distort the first.
    double cell = 2 * mean_size(grid, 2 * mean_size(grid, __builtin_inf()));
    for (int depth = 0; depth < LEVELS; depth++) {
        grid->levels[depth] = (level){1 / cell, 0};
        cell *= LEVEL_RATIO;
    }
    uint32_t buckets = 2;
    while (buckets < 2 * (uint32_t)grid->count) buckets *= 2;
    grid->mask = buckets - 1;
    for (uint32_t bucket = 0; bucket < buckets; bucket++) grid->buckets[bucket] = NONE;
    for (int32_t slot = 0; slot < grid->count; slot++) {
        if (grid->items[slot].level != NONE) link_item(grid, slot);
    }
    grid->built = true;
}

/// Adds one level's matches. Gives false, having added none, if that is more work than looking at every slot.
static bool search_level(clt_sprite_grid *grid, int32_t depth) {
    const level *on = &grid->levels[depth];
    int32_t from[2];
    int32_t to[2];
    for (int axis = 0; axis < 2; axis++) {
        from[axis] = cell_at(on, grid->asked.low[axis] - on->largest);
        to[axis] = cell_at(on, grid->asked.high[axis]);
    }
    if ((to[0] - from[0] + 1.0) * (to[1] - from[1] + 1.0) > grid->count) return false;

    for (int32_t y = from[1]; y <= to[1]; y++) {
        for (int32_t x = from[0]; x <= to[0]; x++) {
            for (int32_t slot = *bucket_at(grid, depth, x, y); slot != NONE; slot = grid->items[slot].after) {
                const item *it = &grid->items[slot];
                if (slot < grid->first || !boxes_meet(&it->bounds, &grid->asked)) continue;
                if (it->level == depth && it->cell[0] == x && it->cell[1] == y) grid->found[grid->found_count++] = slot;
            }
        }
    }
    return true;
}

/// Shell's sort: most answers hold a handful of slots.
static void sort_slots(int32_t *slots, int32_t count) {
    int32_t gap = 1;
    while (gap < count / 3) gap = 3 * gap + 1;
    for (; gap > 0; gap /= 3) {
        for (int32_t next = gap; next < count; next++) {
            int32_t slot = slots[next];
            int32_t at = next;
            for (; at >= gap && slots[at - gap] > slot; at -= gap) slots[at] = slots[at - gap];
            slots[at] = slot;
        }
    }
}

static void search(clt_sprite_grid *grid) {
    grid->found_count = grid->cursor = 0;
    grid->answered = true;
    bool by_cells = true;
    for (int32_t depth = 0; by_cells && depth < LEVELS; depth++) {
        if (grid->levels[depth].largest > 0) by_cells = search_level(grid, depth);
    }
    if (by_cells) {
        sort_slots(grid->found, grid->found_count);
        return;
    }
    grid->found_count = 0;
    for (int32_t slot = grid->first; slot < grid->count; slot++) {
        const item *it = &grid->items[slot];
        if (it->level != NONE && boxes_meet(&it->bounds, &grid->asked)) grid->found[grid->found_count++] = slot;
    }
}

/// On failure the grid keeps its contents and its old capacity.
static bool grow(clt_sprite_grid *grid) {
    size_t old = (size_t)grid->capacity;
    size_t capacity = old ? 2 * old : 64;
    item *items = clt_enlarge(grid->items, old * sizeof(item), capacity * sizeof(item));
    if (items == NULL) return false;
    grid->items = items;
    clt_sprite *sprites = clt_enlarge(grid->sprites, old * sizeof(clt_sprite), capacity * sizeof(clt_sprite));
    if (sprites == NULL) return false;
    grid->sprites = sprites;
    int32_t *buckets = clt_enlarge(grid->buckets, 2 * old * sizeof(int32_t), 2 * capacity * sizeof(int32_t));
    if (buckets == NULL) return false;
    grid->buckets = buckets;
    int32_t *found = clt_enlarge(grid->found, old * sizeof(int32_t), capacity * sizeof(int32_t));
    if (found == NULL) return false;
    grid->found = found;
    grid->capacity = (int32_t)capacity;
    return true;
}

clt_sprite_grid *clt_sprite_grid_create(void) {
    clt_sprite_grid *grid = clt_allocate(sizeof *grid);
    if (grid != NULL) *grid = (clt_sprite_grid){0};
    return grid;
}

void clt_sprite_grid_destroy(clt_sprite_grid *grid) {
    if (grid == NULL) return;
    clt_free(grid->items);
    clt_free(grid->sprites);
    clt_free(grid->buckets);
    clt_free(grid->found);
    clt_free(grid);
}

void clt_sprite_grid_clear(clt_sprite_grid *grid) {
    if (grid == NULL) return;
    grid->count = 0;
    grid->built = grid->answered = false;
}

clt_status clt_sprite_grid_put(clt_sprite_grid *grid, int32_t slot, clt_sprite *sprite) {
    if (grid == NULL) return CLT_STALE_HANDLE;
    if (slot < 0 || slot > grid->count) return CLT_OUT_OF_RANGE;
    if (sprite != NULL && !clt_sprite_is_finite(sprite)) return CLT_NOT_FINITE;
    if (slot == grid->count) {
        if (slot == MOST_SLOTS) return CLT_OVER_LIMIT;
        if (slot == grid->capacity && !grow(grid)) return CLT_OUT_OF_MEMORY;
        grid->items[grid->count++].level = NONE;
    }

    item *it = &grid->items[slot];
    box bounds = sprite != NULL ? box_of(sprite) : (box){0};
    if (sprite != NULL) grid->sprites[slot] = *sprite;
    if (sprite != NULL && it->level != NONE && boxes_equal(&bounds, &it->bounds)) return CLT_OK;
    if (slot >= grid->first) grid->answered = false;
    if (grid->built && it->level != NONE) unlink_item(grid, it);
    it->bounds = bounds;
    it->level = sprite != NULL ? 0 : NONE;
    if (grid->built && sprite != NULL) link_item(grid, slot);
    return CLT_OK;
}

int32_t clt_sprite_grid_next(clt_sprite_grid *grid, clt_sprite *sprite, int32_t own, int32_t first, int32_t action) {
    if (grid == NULL) return CLT_STALE_HANDLE;
    if (first < 0 || own >= grid->count || (sprite == NULL && own < 0)) return CLT_OUT_OF_RANGE;
    if (sprite == NULL && grid->items[own].level == NONE) return grid->count;
    if (sprite == NULL) sprite = &grid->sprites[own];
    if (!clt_sprite_is_finite(sprite)) return CLT_NOT_FINITE;
    if (first >= grid->count) return grid->count;
    if (!grid->built) build(grid);

    box bounds = box_of(sprite);
    bool still_good = grid->answered && first >= grid->first && boxes_equal(&bounds, &grid->asked);
    grid->first = first;
    grid->asked = bounds;
    if (!still_good) search(grid);
    while (grid->cursor < grid->found_count && grid->found[grid->cursor] < first) grid->cursor++;
    for (int32_t at = grid->cursor; at < grid->found_count; at++) {
        int32_t slot = grid->found[at];
        if (slot != own && clt_sprite_hits(sprite, &grid->sprites[slot], action)) return slot;
    }
    return grid->count;
}
