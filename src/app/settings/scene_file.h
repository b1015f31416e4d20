/* The one format of scenes, config files and recordings: a long option on each line. */
#ifndef APP_SETTINGS_SCENE_FILE_H
#define APP_SETTINGS_SCENE_FILE_H

#include "app/settings/draft.h"

/* How a recording starts, so that any part of one is known for what it is. */
#define SCENE_FILE_RECORDING_LINE "recording = yes"

/* `source` is SOURCE_CONFIG or SOURCE_SCENE. The path or name must outlive the draft. */
bool scene_file_read(struct draft *draft, enum source source, const char *path,
                     struct problem *problem);
bool scene_file_read_memory(struct draft *draft, const char *name, const unsigned char *bytes,
                            size_t length, struct problem *problem);

#endif
