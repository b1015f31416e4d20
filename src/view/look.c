#include "view/look.h"

enum {
    USUAL_READOUTS = 1 << READOUT_CLOCK | 1 << READOUT_ENERGY | 1 << READOUT_MOMENTUM |
                     1 << READOUT_SPEEDS | 1 << READOUT_RULES
};

uint32_t look_shown_readouts(const struct look *look)
{
    return !look->stats ? 0 : look->readouts != 0 ? look->readouts : USUAL_READOUTS;
}

void look_toggle_readout(struct look *look, enum readout readout)
{
    look->readouts = look_shown_readouts(look) ^ 1U << readout;
    look->stats = look->readouts != 0;
}

void look_step_zoom(struct look *look, bool in)
{
    uint32_t zoom = in ? 2 : LOOK_MAX_ZOOM / 2;
    while (in ? zoom <= look->zoom && zoom < LOOK_MAX_ZOOM : zoom >= look->zoom && zoom > 1)
        zoom = in ? zoom * 2 : zoom / 2;
    look->zoom = zoom;
}
