/* The commands that would improve on what --doctor found. */
#ifndef APP_DOCTOR_ADVICE_H
#define APP_DOCTOR_ADVICE_H

#include "app/doctor/findings.h"

void advice_print(const struct findings *findings, const struct settings *settings);

#endif
