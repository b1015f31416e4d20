/* The shape of a glyph, from Unicode's charts. */
#ifndef TESTS_SUPPORT_GLYPH_H
#define TESTS_SUPPORT_GLYPH_H

#include <stdbool.h>
#include <stdint.h>

enum { GLYPH_PARTS = 8 };

static inline bool glyph_is_braille(uint32_t glyph)
{
    return glyph >= 0x2800 && glyph <= 0x28ff;
}

/* Whether it covers that one of its cell's 8 by 8 parts. A letter or a sign covers them all. */
static inline bool glyph_covers(uint32_t glyph, int x, int y)
{
    /* From U+2596: upper left is 1, upper right 2, lower left 4 and lower right 8. */
    static const uint8_t quadrants[] = {4, 8, 1, 13, 9, 7, 11, 2, 6, 14};
    static const uint8_t braille_bits[4][2] = {{0, 3}, {1, 4}, {2, 5}, {6, 7}};
    if (glyph_is_braille(glyph))
        return glyph >> braille_bits[y / 2][x / 4] & 1;
    if (glyph >= U'▁' && glyph <= U'█')
        return GLYPH_PARTS - y <= (int)(glyph - U'▀');
    if (glyph >= U'▉' && glyph <= U'▏')
        return x < (int)(U'▐' - glyph);
    if (glyph >= U'▖' && glyph <= U'▟')
        return quadrants[glyph - U'▖'] >> (y / 4 * 2 + x / 4) & 1;
    switch (glyph) {
    case U'▀':
        return y < 4;
    case U'▐':
        return x >= 4;
    case U'▔':
        return y == 0;
    case U'▕':
        return x == 7;
    default:
        return glyph != ' ';
    }
}

#endif
