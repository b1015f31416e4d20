/* The one format of scenes, config files and recordings: a long option on each line. */
#ifndef APP_OPTIONS_SCENE_FILE_H
#define APP_OPTIONS_SCENE_FILE_H

#include "app/options/unresolved.h"

/* How a recording starts, so that any part of one is known for what it is. */
#define SCENE_FILE_RECORDING_LINE "recording = yes"

/* `source` is SOURCE_CONFIG or SOURCE_SCENE. The path or name must outlive the unresolved. */
bool scene_file_read(struct unresolved *unresolved, enum source source, const char *path,
                     struct error *error);
bool scene_file_read_memory(struct unresolved *unresolved, const char *name,
                            const unsigned char *bytes, size_t length, struct error *error);

#endif
