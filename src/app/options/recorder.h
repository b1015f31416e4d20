/* Writes a run as a scene, so that whatever reached the file plays. */
#ifndef APP_OPTIONS_RECORDER_H
#define APP_OPTIONS_RECORDER_H

#include "app/options/settings.h"

struct recorder;

/*
 * Takes over `fd`, which is empty, and notes the settings that shape the run, less the script:
 * scripted commands are noted as they are applied. `name` is for messages and must outlive it.
 */
struct recorder *recorder_open(int fd, const char *name, const struct settings *settings);

void recorder_note(struct recorder *recorder, uint64_t tick, const struct command *command);

/* Writes what was noted; costs nothing when there is nothing. False after any failed write. */
bool recorder_flush(struct recorder *recorder, struct error *error);

/* Notes the run's length, flushes and frees. */
bool recorder_close(struct recorder *recorder, uint64_t ticks, struct error *error);

#endif
