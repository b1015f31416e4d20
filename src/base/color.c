#include "base/color.h"

enum { BASIC_COUNT = 8, FIRST_OF_CUBE = 16, CUBE_SIDE = 6, FIRST_GREY = 232 };

/* Each channel's step, from 0 to 5. */
static struct rgb cube_steps(int color)
{
    const int index = color - FIRST_OF_CUBE;
    return (struct rgb){(uint8_t)(index / (CUBE_SIDE * CUBE_SIDE)),
                        (uint8_t)(index / CUBE_SIDE % CUBE_SIDE), (uint8_t)(index % CUBE_SIDE)};
}

struct rgb color_rgb(int color)
{
    static const struct rgb named[FIRST_OF_CUBE] = {
        {0, 0, 0},     {205, 0, 0},     {0, 205, 0},     {205, 205, 0},  {0, 0, 238}, {205, 0, 205},
        {0, 205, 205}, {229, 229, 229}, {127, 127, 127}, {255, 0, 0},    {0, 255, 0}, {255, 255, 0},
        {92, 92, 255}, {255, 0, 255},   {0, 255, 255},   {255, 255, 255}};
    static const uint8_t levels[CUBE_SIDE] = {0, 95, 135, 175, 215, 255};
    if (color < FIRST_OF_CUBE)
        return named[color];
    const uint8_t grey = (uint8_t)(8 + 10 * (color - FIRST_GREY));
    if (color >= FIRST_GREY)
        return (struct rgb){grey, grey, grey};
    const struct rgb steps = cube_steps(color);
    return (struct rgb){levels[steps.red], levels[steps.green], levels[steps.blue]};
}

static int distance_squared(struct rgb a, struct rgb b)
{
    const int red = a.red - b.red, green = a.green - b.green, blue = a.blue - b.blue;
    return red * red + green * green + blue * blue;
}

int16_t color_nearest(struct rgb rgb)
{
    int nearest = FIRST_OF_CUBE;
    for (int color = FIRST_OF_CUBE; color < COLOR_COUNT; color++)
        if (distance_squared(color_rgb(color), rgb) < distance_squared(color_rgb(nearest), rgb))
            nearest = color;
    return (int16_t)nearest;
}

int16_t color_basic(int16_t color, int16_t grey)
{
    if (color < 0 || color >= FIRST_GREY)
        return grey;
    if (color < FIRST_OF_CUBE)
        return (int16_t)(color % BASIC_COUNT);
    const struct rgb steps = cube_steps(color);
    const int red = steps.red, green = steps.green, blue = steps.blue;
    const int most = red > green ? (red > blue ? red : blue) : (green > blue ? green : blue);
    const int least = red < green ? (red < blue ? red : blue) : (green < blue ? green : blue);
    /* The basic colours are numbered with a bit for each channel. */
    const int sum = most + least;
    const int hue = (2 * red >= sum) | (2 * green >= sum) << 1 | (2 * blue >= sum) << 2;
    return (int16_t)(hue == BASIC_COUNT - 1 ? grey : hue);
}
