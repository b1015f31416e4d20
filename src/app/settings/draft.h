/* Settings in the making. Each source lays its values over the last, and each keeps its origin. */
#ifndef APP_SETTINGS_DRAFT_H
#define APP_SETTINGS_DRAFT_H

#include "app/settings/options.h"

/* Later sources win. */
enum source { SOURCE_DEFAULT, SOURCE_CONFIG, SOURCE_SCENE, SOURCE_COMMAND_LINE };

struct origin {
    enum source source;
    uint32_t line;
};

struct draft {
    struct option_values values;
    const char *file_names[SOURCE_COMMAND_LINE]; /* by source, for messages */
    struct origin origins[OPTIONS_MAX];          /* by option */
    struct origin *ball_origins, *peg_origins;
    size_t ball_capacity, peg_capacity, script_capacity;
    size_t ball_origin_capacity, peg_origin_capacity;
    size_t config_actions; /* they come first in the script */
};

/* Starts from the defaults. */
void draft_init(struct draft *draft);

/* Frees all but `values.settings`, which the caller takes or gives to settings_free(). */
void draft_free(struct draft *draft);

/* `text` is NULL when the name stands alone. From the command line it must outlive the draft. */
bool draft_set(struct draft *draft, struct option_name name, const char *text, struct origin origin,
               struct problem *problem);

/* Undoes whatever the config file did to shape the run. */
void draft_forget_config(struct draft *draft);

struct origin draft_origin(const struct draft *draft, const char *option);

/* "FILE:LINE: option 'value': why", or "--option 'value': why". Returns false. */
bool draft_refuse(const struct draft *draft, struct origin origin, const char *option,
                  const char *value, const char *why, struct problem *problem);

#endif
