/*
 * A private directory that keeps a test away from the user's config, sound and running game.
 *
 * It becomes the working directory and HOME, with XDG_CONFIG_HOME at config/ (where happyball/
 * exists) and XDG_RUNTIME_DIR at run/. ALSA has no device, TERM is xterm-256color and the locale
 * is C.UTF-8. Check forks for each test, so each has its own. It is removed when the test passes.
 */
#ifndef TESTS_SUPPORT_SCRATCH_H
#define TESTS_SUPPORT_SCRATCH_H

/* Returns its path. Only the first call does anything; the rest of the harness makes it too. */
const char *scratch_enter(void);

/* Absolute paths, in the scratch directory and in the source tree. Valid until the test ends. */
const char *scratch_path(const char *name);
const char *scratch_source_path(const char *name);

void scratch_write(const char *name, const char *text);

/* ALSA reads its whole configuration from this file. */
#define SCRATCH_ALSA_CONFIG "alsa.conf"

#endif
