// Rolls a world back as a host does, from the pieces that clt_world_changes lists, and checks the outcome against a
// whole copy. A write that forgets note_change shows here.
#pragma once
#include <stdlib.h>
#include <string.h>

#include "world/world.h"

enum { MOMENTS = 3, MOST_PIECES = 2048 };

typedef struct saved_piece {
    struct saved_piece *older;
    int32_t size;
    char bytes[];
} saved_piece;

typedef struct shelf {
    const saved_piece *pieces[MOST_PIECES];
    int32_t count;
} shelf;

typedef struct history {
    /// What the world's pieces were when they were last listed or loaded, and at each moment that was remembered.
    shelf now, moments[MOMENTS];
    saved_piece *newest;
} history;

static saved_piece *save_piece(clt_world *world, int32_t piece) {
    int32_t size = clt_world_save_pieces(world, &piece, 1, NULL, 0);
    saved_piece *saved = calloc(1, sizeof *saved + (size_t)size);
    saved->size = clt_world_save_pieces(world, &piece, 1, saved->bytes, size);
    return saved;
}

// Clears what a step writes on a body that takes no part in it, and nothing reads; and what loading works out again.
static void hide_leftovers(clt_world *world, int32_t *pairs) {
    for (int32_t slot = 0; slot < world->bodies.count; slot++)
        world->bodies.at[slot].first_touch = world->bodies.at[slot].first_hit = 1;
    for (int32_t i = 0; i < world->shapes.count; i++) {
        int32_t hidden = pairs[i];
        pairs[i] = world->shapes.at[i].pairs;
        world->shapes.at[i].pairs = hidden;
    }
}

static const char *compare(history *kept, clt_world *world) {
    for (int32_t piece = CLT_LEVEL_PIECE; piece < kept->now.count; piece++) {
        saved_piece *fresh = save_piece(world, piece);
        const saved_piece *old = kept->now.pieces[piece];
        bool is_same = old && old->size == fresh->size && !memcmp(old->bytes, fresh->bytes, (size_t)old->size);
        free(fresh);
        if (!is_same) return piece < CLT_FIRST_BODY_PIECE ? "a piece changed unnoticed" : "a body changed unnoticed";
    }
    return NULL;
}

static const char *remember(history *kept, clt_world *world, int moment) {
    int32_t changes[MOST_PIECES] = {CLT_STEP_PIECE};
    if (CLT_FIRST_BODY_PIECE + world->bodies.count >= MOST_PIECES) return NULL;
    int32_t count = 1 + clt_world_changes(world, changes + 1, MOST_PIECES - 1);
    int32_t *pairs = calloc((size_t)world->shapes.count + 1, sizeof *pairs);
    for (int32_t i = 0; i < count; i++) {
        if (i == 1) hide_leftovers(world, pairs);
        saved_piece *saved = save_piece(world, changes[i]);
        saved->older = kept->newest;
        kept->now.pieces[changes[i]] = kept->newest = saved;
    }
    if (count == 1) hide_leftovers(world, pairs);
    kept->now.count = CLT_FIRST_BODY_PIECE + world->bodies.count;
    kept->moments[moment] = kept->now;
    const char *fault = compare(kept, world);
    hide_leftovers(world, pairs);
    free(pairs);
    return fault;
}

static const char *go_back(history *kept, clt_world *world, int moment) {
    const shelf *then = &kept->moments[moment];
    int32_t changes[MOST_PIECES];
    if (then->count == 0 || CLT_FIRST_BODY_PIECE + world->bodies.count >= MOST_PIECES) return NULL;
    for (int32_t i = clt_world_changes(world, changes, MOST_PIECES); i-- > 0;) kept->now.pieces[changes[i]] = NULL;
    kept->now.pieces[CLT_STEP_PIECE] = NULL;
    char *bytes = NULL;
    int32_t size = 0;
    for (int32_t piece = 0; piece < then->count; piece++) {
        const saved_piece *saved = then->pieces[piece];
        if (piece < kept->now.count && saved == kept->now.pieces[piece]) continue;
        char *longer = realloc(bytes, (size_t)size + (size_t)saved->size);
        if (!longer) abort();
        bytes = longer;
        memcpy(bytes + size, saved->bytes, (size_t)saved->size);
        size += saved->size;
    }
    clt_status status = clt_world_load_pieces(world, bytes, size);
    free(bytes);
    if (status) return "a world's own pieces are refused";
    kept->now = *then;
    int32_t *pairs = calloc((size_t)world->shapes.count + 1, sizeof *pairs);
    hide_leftovers(world, pairs);
    const char *fault = compare(kept, world);
    hide_leftovers(world, pairs);
    free(pairs);
    return fault;
}

static void forget(history *kept) {
    while (kept->newest) {
        saved_piece *older = kept->newest->older;
        free(kept->newest);
        kept->newest = older;
    }
}
