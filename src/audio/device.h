/*
 * The sound device, through PortAudio. Any call here may hang, abort or print, so they are for the
 * speaker process alone, whose exit is what closes the device.
 */
#ifndef AUDIO_DEVICE_H
#define AUDIO_DEVICE_H

#include "audio/ring.h"
#include "base/error.h"

enum device_fault {
    DEVICE_FINE,
    DEVICE_NOT_BUILT,
    DEVICE_NO_LIBRARY,
    DEVICE_ABSENT,
    DEVICE_UNKNOWN_NAME,
    DEVICE_BROKEN,
    DEVICE_HUNG,
};

/* Comes before any other call. Called again, it closes the device and looks for devices anew. */
enum device_fault device_load(struct error *error);

/* Calls `visit` for each device that can play. */
void device_each(void (*visit)(const char *name, bool is_default));

/* `wanted` is a name, part of one, or NULL: the default. The callback will consume `ring`. */
enum device_fault device_open(const char *wanted, uint32_t latency_ms, struct ring *ring,
                              struct error *error);

const char *device_name(void);
bool device_start(struct error *error);
bool device_stop(struct error *error);

/* False once a started stream has ended by itself. */
bool device_is_running(struct error *error);

/* A total, which wraps. */
unsigned device_callbacks(void);

/* How long ago the last click, or the start, left the buffers. */
double device_quiet_seconds(void);

#endif
