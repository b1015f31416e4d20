/* The one format of scenes, config files and recordings: a long option on each line. */
#ifndef APP_OPTIONS_SCENE_FILE_H
#define APP_OPTIONS_SCENE_FILE_H

#include "app/options/unresolved.h"
#include "scene/lines.h"

/* How a recording starts, so that any part of one is known for what it is. */
#define SCENE_FILE_RECORDING_LINE "recording = yes"

/* Reads `lines`, and closes them or leaves them in `unresolved->rest`. `name` is for messages. */
bool scene_file_read(struct unresolved *unresolved, enum source source, const char *name,
                     struct lines *lines, struct error *error);

#endif
