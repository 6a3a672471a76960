// Bytes that a stranger has crafted: their checksum is true, and anything else may be wrong. A seeded test and the
// fuzzer share this.
#pragma once
#include "calls.h"
#include "random.h"
#include "transfer/transfer.h"

enum { MOST_CRAFTED = 1 << 16, HEADER = sizeof(clt_bytes_header) };

/// Leaves what follows the header in `out`, and returns its size; 0 if it does not fit.
static size_t export_contents(clt_world *world, uint8_t *out, size_t room) {
    static char bytes[HEADER + MOST_CRAFTED];
    int32_t size = clt_world_export(world, NULL, 0, bytes, sizeof bytes);
    if (size < HEADER || (size_t)size > sizeof bytes || (size_t)size - HEADER > room) return 0;
    memcpy(out, bytes + HEADER, (size_t)size - HEADER);
    return (size_t)size - HEADER;
}

/// Puts a true header before some contents, and imports them. Null if they are refused.
static clt_world *import_contents(const uint8_t *contents, size_t size) {
    char *bytes = malloc(HEADER + size);
    if (!bytes) abort();
    clt_bytes_header header = {BYTES_MAGIC, CLT_VERSION, (int32_t)clt_world_layout(), (int32_t)(HEADER + size), 0, 0};
    memcpy(bytes, &header, HEADER);
    if (size > 0) memcpy(bytes + HEADER, contents, size);
    header.checksum = clt_bytes_checksum(bytes, header.size);
    memcpy(bytes, &header, HEADER);
    clt_world *world = clt_world_create();
    int32_t result = clt_world_import(world, bytes, header.size);
    free(bytes);
    if (result >= 0) return world;
    clt_world_destroy(world);
    return NULL;
}

static clt_handle handle_at(const clt_world *world, int32_t slot) {
    return make_handle(slot, world->properties.at[slot].generation);
}

static void move_characters(clt_world *world) {
    const clt_move_options options = clt_move_options_default();
    for (int32_t slot = 0; slot < world->bodies.count && slot < CAST; slot++)
        clt_character_move(world, handle_at(world, slot), 3, 90, &options, &(clt_move_result){0});
}

static void add_liquid(clt_world *world) {
    const clt_liquid_options options = clt_liquid_options_default();
    clt_liquid_configure(world, 0, &options);
    clt_liquid_resize(world, 0, 6);
    clt_particle *particles = clt_liquid_particles(world, 0);
    for (int i = 0; particles && i < 6; i++) particles[i] = (clt_particle){.x = 7 * i, .y = 120 - i};
}

/// The contents of a world that random calls have made.
static size_t sample_contents(uint8_t *out, size_t room) {
    uint8_t calls[1500];
    for (size_t i = 0; i < sizeof calls; i++) calls[i] = (uint8_t)random_bits();
    calls[0] = 0;
    clt_world *world;
    run_calls(calls, 200 + random_bits() % (sizeof calls - 200), &world);
    clt_world_solve(world);
    if (random_bits() % 4 == 0) add_liquid(world);
    if (random_bits() % 2) move_characters(world);
    for (uint32_t steps = random_bits() % 12; steps > 0; steps--) clt_world_step(world, 1);
    size_t size = export_contents(world, out, room);
    clt_world_destroy(world);
    return size;
}

static uint32_t wrong_word(uint32_t word, uint32_t another) {
    static const float floats[] = {0, 1, -1, 1e-38f, 1e-12f, 1e6f, -1e6f, 1e9f, 1e12f, 1e30f, -3e38f, 3e38f, NAN};
    static const uint32_t integers[] = {0, 1, 2, UINT32_MAX, INT32_MAX, 1 << 30, 0x41cdcd65};
    switch (random_bits() % 6) {
    case 0: return word ^ 1U << random_bits() % 32;
    case 1: return word + (random_bits() % 2 ? 1 : UINT32_MAX);
    case 2: return another;
    case 3: return integers[random_bits() % (sizeof integers / sizeof *integers)];
    case 4: return word ^ 1U << random_bits() % 21;
    default: memcpy(&word, &floats[random_bits() % (sizeof floats / sizeof *floats)], sizeof word); return word;
    }
}

/// Changes one word of a world, other than those that exporting it goes by.
static void damage(clt_world *world) {
    const clt_array_entry *entry = &clt_world_arrays[random_bits() % WORLD_ARRAYS];
    const clt_array *array = array_of(world, entry);
    bool is_head = entry->life != LASTING || array->count == 0;
    if (is_head && random_bits() % 8) return;
    size_t size = is_head ? sizeof world->head : entry->item_size;
    char *items = is_head ? (char *)&world->head : array->at;
    size_t count = is_head ? 1 : (size_t)array->count;
    size_t width = size < sizeof(uint32_t) ? size : sizeof(uint32_t);
    size_t field = width * (random_bits() % (size / width));
    if (array == &world->shapes.raw && (field == offsetof(clt_shape, count) || field == offsetof(clt_shape, block)))
        return;
    char *target = items + size * (random_bits() % count) + field;
    uint32_t words[2] = {0};
    memcpy(&words[0], target, width);
    memcpy(&words[1], items + size * (random_bits() % count) + field, width);
    words[0] = wrong_word(words[0], words[1]);
    memcpy(target, words, width);
}

/// Damages the world that some contents hold, and returns their new size; 0 if they hold none.
static size_t damage_contents(uint8_t *contents, size_t size, size_t room) {
    clt_world *world = import_contents(contents, size);
    if (!world) return 0;
    for (uint32_t left = 1 + random_bits() % 6; left > 0; left--) damage(world);
    size = export_contents(world, contents, room);
    clt_world_destroy(world);
    return size;
}

static void look(clt_world *world) {
    const clt_query_options options = clt_query_options_default();
    clt_verdict verdicts[CAST];
    for (int list = 0; list <= CLT_TOUCHING; list++) clt_world_gather(world, (clt_list)list);
    clt_world_foresee(world, 1, verdicts, CAST);
    clt_world_raycast_all(world, -150, -140, 130, 160, &options);
    for (int32_t i = 0; i < world->joints.count && i < CAST; i++)
        clt_joint_read(world, make_handle(i, world->joints.at[i].generation), &(clt_joint_state){0});
}

static void edit(clt_world *world, size_t choice) {
    clt_handle body = world->bodies.count ? handle_at(world, (int32_t)(choice / 8 % (size_t)world->bodies.count)) : 0;
    const clt_body_def def = {.inverse_mass = 1, .time_scale = 1, .category = 1, .mask = -1};
    switch (choice % 8) {
    case 0: clt_body_remove(world, body); break;
    case 1: clt_body_configure(world, body, &def); break;
    case 2: body = clt_body_create(world, &def, 0, 120, 0); __attribute__((fallthrough));
    case 3: clt_body_set_parts(world, body, (const double[]){2, 20, 0, -9, 0, 9, 0}, 7); break;
    case 4: clt_joint_create(world, &(clt_joint_def){.kind = CLT_HINGE, .body_b = body, .axis_x = 1}); break;
    case 5: clt_world_explode(world, 0, 100, 300, 1, -1); break;
    case 6: move_characters(world); break;
    default: break;
    }
}

/// Does to some contents all that a host might, and says whether they were accepted. What goes wrong is for the
/// sanitizers to find.
static bool try_contents(const uint8_t *contents, size_t size) {
    clt_world *world = import_contents(contents, size);
    if (!world) return false;
    history *kept = calloc(1, sizeof *kept);
    if (!kept) abort();
    look(world);
    remember(kept, world, 0);
    for (size_t round = 0; round < 3; round++) {
        edit(world, size + 3 * round);
        clt_world_collide(world, round == 1 ? 4 : 1);
        clt_world_gather(world, CLT_STARTED);
        if (round == 1) edit(world, size / 8);
        clt_world_solve(world);
    }
    look(world);
    clt_world_export(world, NULL, 0, NULL, 0);
    go_back(kept, world, 0);
    clt_world_step(world, 1);
    forget(kept);
    free(kept);
    clt_world_destroy(world);
    return true;
}
