#include "audio/timbre.h"

const struct timbre timbres[TIMBRE_COUNT] = {
    /* A plain bar. Its upper modes die at once, and make the tone a knock. */
    [TIMBRE_CLICK] = {0.015, 3, {{1, 0.76, 1}, {2.756, 0.18, 0.3}, {5.404, 0.06, 0.12}}},
    /* A marimba's bar, which is carved to put its modes at 4 and 10 times the first. */
    [TIMBRE_WOOD] = {0.08, 3, {{1, 0.72, 1}, {4, 0.22, 0.25}, {10, 0.06, 0.08}}},
    /* A wine glass. It is never quite round, so its first mode is two, which beat. */
    [TIMBRE_GLASS] = {0.28,
                      4,
                      {{1, 0.6, 1}, {1.003, 0.14, 1}, {2.32, 0.17, 0.4}, {4.25, 0.09, 0.2}}},
    /* A wind chime's tube: a plain bar's modes again, but metal lets them all ring. */
    [TIMBRE_STEEL] = {0.4,
                      4,
                      {{1, 0.56, 1}, {2.756, 0.26, 0.6}, {5.404, 0.12, 0.3}, {8.933, 0.06, 0.15}}},
};
