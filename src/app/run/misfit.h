/* Says why the world had no room for something. */
#ifndef APP_RUN_MISFIT_H
#define APP_RUN_MISFIT_H

#include "app/run/run.h"

/* For a scene whose scattered balls did not all fit. */
void misfit_explain(const struct settings *settings, const struct misfit *misfit,
                    struct error *error);

/* True if they would not: then it explains, and frees the settings as a failed load does. */
bool misfit_refuse(struct settings *settings, struct error *error);

/* Asks for no more scattered balls than fit, so that the scene opens. */
void misfit_trim(struct setup *setup);

/* For a thing that a command failed to add, to a world that had `balls_before`. */
void misfit_notify(struct run *run, const struct thing *thing, size_t balls_before);

#endif
