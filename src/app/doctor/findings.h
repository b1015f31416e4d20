/* What --doctor finds out by trying the terminal and the sound. */
#ifndef APP_DOCTOR_FINDINGS_H
#define APP_DOCTOR_FINDINGS_H

#include "app/options/settings.h"

struct findings {
    bool has_terminal;
    struct error terminal_error; /* if not */
    struct terminal_facts terminal;
    struct display display;
    struct sound_status sound;

    /* From the environment, safe to print. */
    char term[64];
    char login[160]; /* USER@ADDRESS, as the user's ssh reached this host; empty if it did not */
    char port[16];
};

/* False if a signal ended it. */
bool findings_probe_terminal(struct findings *findings, const struct terminal_options *options);

void findings_read_environment(struct findings *findings);

/* Serves the sound until the deadline, or with CLOCK_NEVER until the device has been tried. */
void findings_serve_sound(struct findings *findings, struct sound *sound, int64_t until_us);

#endif
