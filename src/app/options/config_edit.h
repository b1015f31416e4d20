/* Keeps choices in the config file, and leaves every other byte of it as it was. */
#ifndef APP_OPTIONS_CONFIG_EDIT_H
#define APP_OPTIONS_CONFIG_EDIT_H

#include "app/options/options.h"

/* Writes the values that those options have in `settings`. It is atomic. */
bool config_keep(const struct option_row *const *rows, size_t count,
                 const struct settings *settings, struct error *error);

#endif
