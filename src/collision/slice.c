// Cuts a list of convex parts along a line, and finds which fragments still hang together.
//
// The line's stretches through the body are its chords. Each chord that the given segment reaches is cut from end to
// end, and the others are left whole.
#include "collision/parts.h"

/// px. A point this near the line is on it, and fragments this near each other are joined.
#define ON_LINE 1e-6
#define JOINED 0.05
/// px. Fragments that meet only within this distance of a cut are not joined.
#define KERF 1e-3

typedef CLT_ARRAY(clt_xy) clt_points;

typedef struct fragment {
    int32_t part;
    /// Its outline starts here in the cut's points, and is followed by the same pulled back from the cut.
    int32_t first, count, pulled_count;
    int side; ///< Of the line: 1 or -1, or 0 if it is on both.
    bool borders_cut, is_whole;
} fragment;

typedef struct cut {
    clt_xy start, heading;
    double length;
    clt_solids parts, outlines;
    /// For each part, where the line enters and leaves it, in px from the start.
    clt_points spans;
    CLT_ARRAY(fragment) fragments;
    clt_points points;
    clt_ints order, roots;
    clt_tree tree;
} cut;

static double height_of(const cut *line, clt_xy point) {
    double height = clt_xy_cross(line->heading, clt_xy_sub(point, line->start));
    return __builtin_fabs(height) <= ON_LINE ? 0 : height;
}

// Appends what lies more than `margin` to one side of the line, and returns its number of points.
CLT_COLD static int32_t clip(cut *line, const clt_solid *part, int side, double margin) {
    int32_t first = line->points.count;
    for (int32_t i = 0; i < part->count; i++) {
        clt_xy from = part->core[i];
        clt_xy to = part->core[(i + 1) % part->count];
        double from_height = side ? side * height_of(line, from) - margin : 1;
        double to_height = side ? side * height_of(line, to) - margin : 1;
        if (from_height >= 0) PUSH(line->points, from);
        // A segment's way back would repeat the point.
        if (from_height * to_height >= 0 || (part->count == 2 && i == 1)) continue;
        PUSH(line->points, clt_xy_along(from, from_height / (from_height - to_height), clt_xy_sub(to, from)));
    }
    return line->points.count - first;
}

CLT_COLD static clt_xy span_of(const cut *line, const clt_solid *part) {
    clt_xy span = {CLT_UNLIMITED, -CLT_UNLIMITED};
    for (int32_t i = 0; i < part->count; i++) {
        clt_xy from = part->core[i];
        clt_xy to = part->core[(i + 1) % part->count];
        double from_height = height_of(line, from);
        double to_height = height_of(line, to);
        if (from_height != 0 && from_height * to_height >= 0) continue;
        double fraction = from_height != 0 ? from_height / (from_height - to_height) : 0;
        clt_xy crossing = clt_xy_along(from, fraction, clt_xy_sub(to, from));
        double along = clt_xy_dot(clt_xy_sub(crossing, line->start), line->heading);
        span = (clt_xy){along < span.x ? along : span.x, along > span.y ? along : span.y};
    }
    return span;
}

// From where to where the line is cut: the segment, drawn out to the ends of the chords that it reaches.
CLT_COLD static clt_xy cut_span(cut *line) {
    clt_xy_sort(line->spans.at, line->parts.count, line->order.at);
    clt_xy whole = {0, line->length};
    clt_xy chord = {-CLT_UNLIMITED, -CLT_UNLIMITED};
    for (int32_t i = 0; i < line->parts.count; i++) {
        clt_xy span = line->spans.at[line->order.at[i]];
        if (span.x > chord.y + JOINED) chord = span;
        if (span.y > chord.y) chord.y = span.y;
        if (chord.x >= line->length - ON_LINE || chord.y <= ON_LINE) continue;
        whole = (clt_xy){chord.x < whole.x ? chord.x : whole.x, chord.y > whole.y ? chord.y : whole.y};
    }
    return whole;
}

CLT_COLD static bool add_fragment(cut *line, int32_t index, int side, bool is_cut, bool is_whole) {
    const clt_solid *part = &line->parts.at[index];
    if (!RESERVE_MORE(line->fragments, 1) || !RESERVE_MORE(line->points, 4 * part->count)) return false;
    fragment piece = {
        .part = index, .first = line->points.count, .side = side, .borders_cut = is_cut && side, .is_whole = is_whole};
    piece.count = clip(line, part, is_whole ? 0 : side, 0);
    piece.pulled_count = piece.borders_cut ? clip(line, part, side, KERF) : 0;
    PUSH(line->fragments, piece);
    return true;
}

// Returns a bit for each side of the line on which something borders on a cut, or a status.
CLT_COLD static int32_t make_fragments(cut *line) {
    int32_t count = line->parts.count;
    if (!RESERVE(line->spans, count) || !RESERVE(line->order, count)) return CLT_OUT_OF_MEMORY;
    for (int32_t i = 0; i < count; i++) PUSH(line->spans, span_of(line, &line->parts.at[i]));
    clt_xy whole = cut_span(line);
    int32_t all_sides = 0;
    for (int32_t i = 0; i < count; i++) {
        const clt_solid *part = &line->parts.at[i];
        clt_xy span = line->spans.at[i];
        int32_t sides = 0;
        for (int32_t j = 0; j < part->count; j++) {
            double height = height_of(line, part->core[j]);
            sides |= (height > 0) | (height < 0) << 1;
        }
        bool is_cut = span.x >= whole.x && span.y <= whole.y && span.x <= span.y;
        bool is_split = is_cut && sides == 3;
        if (is_cut) all_sides |= sides;
        if (!add_fragment(line, i, is_split ? 1 : (sides & 1) - (sides >> 1), is_cut, !is_split) ||
            (is_split && !add_fragment(line, i, -1, true, false)))
            return CLT_OUT_OF_MEMORY;
    }
    return all_sides;
}

CLT_COLD static bool are_joined(const cut *line, int32_t a, int32_t b) {
    const fragment *first = &line->fragments.at[a];
    const fragment *second = &line->fragments.at[b];
    // A part that only comes near a cut must not hold its two sides together either.
    if (first->side * second->side < 0 && (first->borders_cut || second->borders_cut)) return false;
    clt_solid solids[2] = {line->outlines.at[a], line->outlines.at[b]};
    double gap = clt_measure_gap(&solids[0], &solids[1]).distance;
    if (gap > 0) return false;
    if (!first->pulled_count || !second->pulled_count) return true;
    solids[0] = (clt_solid){solids[0].core + first->count, first->pulled_count, solids[0].radius};
    solids[1] = (clt_solid){solids[1].core + second->count, second->pulled_count, solids[1].radius};
    double pulled_gap = clt_measure_gap(&solids[0], &solids[1]).distance;
    return pulled_gap <= gap + ON_LINE || pulled_gap <= ON_LINE - JOINED;
}

CLT_COLD static bool join_fragments(cut *line) {
    int32_t count = line->fragments.count;
    if (!RESERVE(line->outlines, count) || !RESERVE(line->roots, count)) return false;
    for (int32_t i = 0; i < count; i++) {
        const fragment *piece = &line->fragments.at[i];
        double radius = line->parts.at[piece->part].radius + JOINED / 2;
        PUSH(line->outlines, ((clt_solid){line->points.at + piece->first, piece->count, radius}));
        PUSH(line->roots, i);
    }
    if (!clt_index_solids(&line->tree, &line->outlines, line->points.at[0])) return false;
    int32_t *roots = line->roots.at;
    for (int32_t i = 0; i < count; i++) {
        clt_box box = clt_solid_box(&line->outlines.at[i], line->points.at[0]);
        for (int32_t cursor = 0, other; (other = clt_tree_next(&line->tree, box, &cursor)) >= 0;) {
            if (other < i && root_of(roots, other) != root_of(roots, i) && are_joined(line, i, other))
                unite(roots, i, other);
        }
    }
    return true;
}

CLT_COLD static int32_t write_pieces(cut *line, clt_slice_vertex *out, int32_t capacity) {
    int32_t pieces = 0;
    int32_t total = 0;
    for (int32_t i = 0; i < line->fragments.count; i++) {
        const fragment *piece = &line->fragments.at[i];
        int32_t root = root_of(line->roots.at, i);
        pieces += root == i;
        for (int32_t at = piece->first; at < piece->first + piece->count; at++, total++) {
            if (total >= capacity) continue;
            clt_xy point = line->points.at[at];
            out[total] = (clt_slice_vertex){point.x, point.y, root, i, piece->part, piece->is_whole};
        }
    }
    return pieces > 1 ? total : 0;
}

CLT_COLD int32_t clt_parts_slice(const double *parts, int32_t length, double x0, double y0, double x1, double y1,
                                 clt_slice_vertex *out, int32_t capacity) {
    int32_t result = capacity > 0 && !out ? CLT_OUT_OF_RANGE : clt_xy_check((const double[]){x0, y0, x1, y1}, 2);
    if (result) return result;
    clt_xy span = {x1 - x0, y1 - y0};
    cut line = {.start = {x0, y0}, .length = clt_xy_length(span)};
    line.heading = clt_xy_unit(span, line.length);
    result = clt_read_parts(parts, length, &line.parts);
    if (!result) result = make_fragments(&line);
    if (result > 0)
        result = result < 3 ? 0 : join_fragments(&line) ? write_pieces(&line, out, capacity) : CLT_OUT_OF_MEMORY;
    clt_array *arrays[] = {&line.parts.raw,     &line.outlines.raw, &line.spans.raw,
                           &line.fragments.raw, &line.points.raw,   &line.order.raw,
                           &line.roots.raw,     &line.tree.raw,     NULL};
    for (int i = 0; arrays[i]; i++) clt_array_release(arrays[i]);
    return result;
}
