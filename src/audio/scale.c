#include "audio/scale.h"

#include <math.h>

enum { OCTAVE = 12, MAX_NOTES = 8 };

/* Semitones above the root, up to and with its octave. The minor is the natural one. */
static const int NOTES[][MAX_NOTES] = {
    [SCALE_PENTATONIC] = {0, 2, 4, 7, 9, OCTAVE},
    [SCALE_MAJOR] = {0, 2, 4, 5, 7, 9, 11, OCTAVE},
    [SCALE_MINOR] = {0, 2, 3, 5, 7, 8, 10, OCTAVE},
};

double scale_nearest_hz(enum scale scale, double root_hz, double pitch_hz)
{
    if (scale == SCALE_NONE)
        return pitch_hz;
    const double octaves = log2(pitch_hz / root_hz);
    const double semitones = OCTAVE * (octaves - floor(octaves));
    const int *note = NOTES[scale];
    while (*note < OCTAVE && 2 * semitones > note[0] + note[1])
        note++;
    return root_hz * exp2(floor(octaves) + (double)*note / OCTAVE);
}
