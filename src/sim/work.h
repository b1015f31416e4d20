/* Work is counted, never timed, in units of roughly a nanosecond. */
#ifndef SIM_WORK_H
#define SIM_WORK_H

/* A fuzzer gets through far more cases if the heavy ones end early. */
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
#define WORK_LIMIT(units) ((units) / 400)
#else
#define WORK_LIMIT(units) (units)
#endif

#endif
