/* Sends clicks to a listener, the sound device or the bell. Nothing here ever blocks the game. */
#ifndef AUDIO_SOUND_H
#define AUDIO_SOUND_H

#include "audio/click.h"
#include "base/error.h"

#include <poll.h>

enum audio_mode { AUDIO_AUTO, AUDIO_DEVICE, AUDIO_BELL, AUDIO_NONE };

enum { SOUND_MAX_FDS = 6, SOUND_MAX_LATENCY_MS = 2000, SOUND_FORWARDED_LATENCY_MS = 200 };

struct sound_options {
    enum audio_mode mode;
    const char *device;  /* NULL for the default */
    uint32_t latency_ms; /* 0 for the device's own choice, or more for one forwarded by SSH */
    bool listens_once;
};

enum sound_route { ROUTE_NONE, ROUTE_BELL, ROUTE_DEVICE, ROUTE_LISTENER };

struct sound_status {
    enum sound_route route;
    bool settling;              /* the first try at the device is still under way */
    bool failed;                /* AUDIO_DEVICE was asked for and never opened: the run must end */
    char reason[24];            /* why the bell, for the status line: "no device"; or empty */
    char detail[256];           /* the device's name, or the trouble in a sentence; safe to print */
    char listener_trouble[256]; /* why no listener can attach, or empty; safe to print */
};

struct sound;

/* Returns at once: the device opens in the background. `options` must outlive it. */
struct sound *sound_open(const struct sound_options *options, int64_t now_us);
void sound_close(struct sound *sound);

const struct sound_status *sound_status(const struct sound *sound);

/* Where the bell is a flash, only AUDIO_BELL rings it. Returns true if the status changed. */
bool sound_set_bell_flashes(struct sound *sound, bool flashes);

/* Returns true if the caller should ring the terminal's bell for this click. */
bool sound_play(struct sound *sound, const struct click *click, bool steered_ball, int64_t now_us);

/*
 * A click in the first moments waits to see whether the device opens. Call this after
 * sound_service: it returns true if that click is to ring the bell after all.
 */
bool sound_bell_is_due(struct sound *sound, int64_t now_us);

/* Fills in what to poll and returns how many. */
size_t sound_poll_fds(const struct sound *sound, struct pollfd fds[SOUND_MAX_FDS]);

/* CLOCK_NEVER soon after the last click, so that a game at rest sleeps. */
int64_t sound_deadline(const struct sound *sound);

/* Call it after each poll, with the same fds. Returns true if the status changed. */
bool sound_service(struct sound *sound, const struct pollfd *fds, size_t count, int64_t now_us);

/* --list-devices: prints them to standard output, and gives up on a device that hangs. */
bool sound_list_devices(struct error *error);

#endif
