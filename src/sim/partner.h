/* What a ball touches. */
#ifndef SIM_PARTNER_H
#define SIM_PARTNER_H

#include "sim/world.h"

enum partner_kind { PARTNER_BALL, PARTNER_PEG, PARTNER_WALL, PARTNER_NONE };

/* In the order of the bits of enum hit. */
enum wall { WALL_LEFT, WALL_RIGHT, WALL_TOP, WALL_BOTTOM, WALL_COUNT };

/* One word, since every contact and event holds one. */
struct partner {
    uint32_t index : 24; /* among those of its kind */
    uint32_t kind : 8;
};

static inline struct partner partner_of(enum partner_kind kind, uint32_t index)
{
    return (struct partner){.index = index & 0xFFFFFFU, .kind = kind & 0xFFU};
}

static inline bool partner_equals(struct partner a, struct partner b)
{
    return a.kind == b.kind && a.index == b.index;
}

static inline enum hit partner_hit(struct partner partner)
{
    static const enum hit hits[] = {[PARTNER_BALL] = HIT_BALL, [PARTNER_PEG] = HIT_PEG};
    return partner.kind == PARTNER_WALL ? (enum hit)(1U << partner.index) : hits[partner.kind];
}

#endif
