/* Settings in the making. Each source lays its values over the last, and each keeps its origin. */
#ifndef APP_OPTIONS_UNRESOLVED_H
#define APP_OPTIONS_UNRESOLVED_H

#include "app/options/options.h"

/* Later sources win. */
enum source { SOURCE_DEFAULT, SOURCE_CONFIG, SOURCE_SCENE, SOURCE_COMMAND_LINE };

struct origin {
    enum source source;
    uint32_t line;
};

struct unresolved {
    struct option_values values;
    const char *file_names[SOURCE_COMMAND_LINE]; /* by source, for messages */
    struct origin origins[OPTIONS_MAX];          /* by option */
    struct origin *thing_origins;
    size_t thing_capacity, thing_origin_capacity, script_capacity;
    size_t config_things, config_actions; /* they come first in their lists */
};

/* Starts from the defaults. */
void unresolved_init(struct unresolved *unresolved);

/* Frees all but `values.settings`, which the caller takes or gives to settings_free(). */
void unresolved_free(struct unresolved *unresolved);

/* `text` is NULL when the name stands alone. From the command line it must outlive the unresolved.
 */
bool unresolved_set(struct unresolved *unresolved, struct option_name name, const char *text,
                    struct origin origin, struct error *error);

/* Undoes whatever the config file did to shape the run. */
void unresolved_forget_config(struct unresolved *unresolved);

struct origin unresolved_origin(const struct unresolved *unresolved, const char *option);

/* "FILE:LINE: option 'value': why", or "--option 'value': why". Returns false. */
bool unresolved_refuse(const struct unresolved *unresolved, struct origin origin,
                       const char *option, const char *value, const char *why, struct error *error);

#endif
