/* What a click is made of: the modes of a struck thing, and how long it rings. */
#ifndef AUDIO_TIMBRE_H
#define AUDIO_TIMBRE_H

#include <stddef.h>

/* The values cross to listeners, which may be of another release. */
enum timbre_id { TIMBRE_CLICK, TIMBRE_WOOD, TIMBRE_GLASS, TIMBRE_STEEL, TIMBRE_COUNT };

enum { TIMBRE_MAX_PARTIALS = 4 };

/* The ratios are to the first partial's. A timbre's weights add up to 1. */
struct timbre_partial {
    double pitch_ratio, weight, decay_ratio;
};

struct timbre {
    double decay_seconds; /* by a factor of e, at the default pitch */
    size_t partial_count;
    struct timbre_partial partials[TIMBRE_MAX_PARTIALS];
};

extern const struct timbre timbres[TIMBRE_COUNT];

#endif
