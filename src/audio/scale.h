/* Musical scales, in equal temperament. */
#ifndef AUDIO_SCALE_H
#define AUDIO_SCALE_H

enum scale { SCALE_NONE, SCALE_PENTATONIC, SCALE_MAJOR, SCALE_MINOR };

/* The nearest note of the scale on `root_hz`, in any octave. SCALE_NONE leaves the pitch alone. */
double scale_nearest_hz(enum scale scale, double root_hz, double pitch_hz);

#endif
