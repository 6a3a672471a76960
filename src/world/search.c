// Tells queries what has changed in their world, and keeps its draft.
#include "world/world.h"

CLT_STAGE bool clt_mark_body(clt_world *world, int32_t slot, uint8_t mark, clt_ints *list) {
    clt_search *search = &world->search;
    if (!RESERVE(search->marks, world->bodies.count) || !RESERVE_MORE(*list, 1)) return false;
    while (search->marks.count < world->bodies.count) PUSH(search->marks, 0);
    if (!(search->marks.at[slot] & mark)) PUSH(*list, slot);
    search->marks.at[slot] |= mark;
    return true;
}

CLT_STAGE void clt_unmark_bodies(clt_world *world, uint8_t mark, clt_ints *list) {
    while (list->count > 0) world->search.marks.at[list->at[--list->count]] &= (uint8_t)~mark;
}

CLT_COLD void clt_world_drop_draft(clt_world *world) {
    if (!world) return;
    clt_unmark_bodies(world, MARK_HIDDEN, &world->search.hidden);
    clt_world_destroy(world->search.draft);
    world->search.draft = NULL;
}

CLT_COLD clt_world *clt_world_draft(clt_world *world) {
    if (!world || world->search.is_draft) return NULL;
    if (!world->search.draft) world->search.draft = clt_world_create();
    if (world->search.draft) world->search.draft->search.is_draft = true;
    return world->search.draft;
}

int32_t clt_world_has_draft(clt_world *world) { return world && world->search.draft; }

CLT_STAGE void clt_outdate_search(clt_world *world) {
    if (world->search.draft) clt_world_drop_draft(world);
    clt_unmark_bodies(world, MARK_SKIPPED, &world->search.skipped);
    world->search.is_ready = false;
}

CLT_COLD clt_status clt_body_hide(clt_world *world, clt_handle body) {
    int32_t slot = find_body(world, body);
    if (slot < 0) return CLT_STALE_HANDLE;
    bool has_room = clt_world_draft(world) && clt_mark_body(world, slot, MARK_HIDDEN, &world->search.hidden);
    return has_room ? CLT_OK : CLT_OUT_OF_MEMORY;
}

CLT_STAGE void clt_note_moved(clt_world *world, int32_t slot) {
    clt_search *search = &world->search;
    search->is_ready = search->is_ready && clt_mark_body(world, slot, MARK_MOVED, &search->moved);
}

CLT_COLD void clt_release_search(clt_world *world) {
    clt_world_drop_draft(world);
    for (int i = 0; i < SEARCH_ARRAYS; i++) clt_array_release((clt_array *)&world->search + i);
}
