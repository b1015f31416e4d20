/*
 * The program of the speaker process. It reads `struct click` from CHILD_INPUT_FD until that ends,
 * and writes `struct speaker_report` to CHILD_REPORT_FD.
 */
#ifndef AUDIO_SPEAKER_H
#define AUDIO_SPEAKER_H

#include "audio/device.h"
#include "audio/sound.h"

enum speaker_news {
    SPEAKER_READY,  /* the device has asked for samples; `text` is its name */
    SPEAKER_PLAYED, /* `clicks` is the total that it is done with */
    SPEAKER_FAILED, /* `fault` and `text` say why; the last report */
    SPEAKER_FOUND,  /* `text` names a device of the list */
    SPEAKER_LISTED, /* the last report of the list */
};

/* Under the 512 bytes that every pipe carries in one piece. */
struct speaker_report {
    enum speaker_news news;
    enum device_fault fault;
    unsigned clicks;
    bool is_default;
    char text[256]; /* safe to print */
};

/* Plays on the device of `options`, or lists the devices if that is NULL. */
void speaker_run(const struct sound_options *options);

#endif
