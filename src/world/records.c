// Reads a host's records by the table in records.def.
#include "world/world.h"

// clang-format off
#define CLT_INPUT(fixed, options) static const clt_range options##_ranges[] = {
#define CLT_FIELD(name, least, greatest, usual) {least, greatest},
#define CLT_OPTION CLT_FIELD
#define CLT_INPUT_END(fixed, options) };
#include "records.def"
// clang-format on

CLT_STAGE clt_status clt_check_ranges(const double *values, const clt_range *ranges, int count) {
    for (int i = 0; i < count; i++) {
        if (values[i] >= ranges[i].least && values[i] <= ranges[i].greatest) continue;
        return __builtin_isfinite(values[i]) ? CLT_OUT_OF_RANGE : CLT_NOT_FINITE;
    }
    return CLT_OK;
}

// Lays a size-tagged record over the defaults in `whole`. One from a later version, with fields that this one does not
// know, is refused.
CLT_COLD static clt_status read_record(const double *given, const clt_range *ranges, double *whole) {
    if (!given) return CLT_STALE_HANDLE;
    clt_status status = clt_check_ranges(given, &(clt_range){sizeof(double), whole[0]}, 1);
    if (status) return status;
    int count = (int)(given[0] / sizeof(double)) - 1;
    if ((double)((size_t)(count + 1) * sizeof(double)) != given[0]) return CLT_OUT_OF_RANGE;
    __builtin_memcpy(whole + 1, given + 1, (size_t)count * sizeof(double));
    return clt_check_ranges(whole + 1, ranges, count);
}

// NOLINTBEGIN(bugprone-macro-parentheses): `options` is a type.
#define CLT_INPUT(fixed, options)                                                                                      \
    CLT_COLD clt_status options##_read(const options *given, options *whole) {                                         \
        *whole = options##_default();                                                                                  \
        return read_record((const double *)given, options##_ranges, (double *)whole);                                  \
    }
// NOLINTEND(bugprone-macro-parentheses)
#define CLT_FIELD(name, least, greatest, usual)
#define CLT_OPTION CLT_FIELD
#define CLT_INPUT_END(fixed, options)
#include "records.def"

CLT_COLD const void *clt_tag_record(const void *fixed, size_t bytes, void *room) {
    if (!fixed) return NULL;
    double *tagged = room;
    tagged[0] = (double)(sizeof(double) + bytes);
    __builtin_memcpy(tagged + 1, fixed, bytes);
    return tagged;
}
