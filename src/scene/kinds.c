#include "scene/kinds.h"

#include "sim/world.h"

const struct kind kinds[THING_KINDS] = {
    [THING_BALL] = {"ball", &syntax_ball, WORLD_MAX_BALLS},
    [THING_PEG] = {"peg", &syntax_peg, WORLD_MAX_PEGS},
};
