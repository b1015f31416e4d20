/* A thing in a scene, as the user describes it. The game turns it into what the solver needs. */
#ifndef SCENE_THING_H
#define SCENE_THING_H

enum thing_kind { THING_BALL, THING_PEG, THING_KINDS };

/* A radius or mass of 0 stands for the default. */
struct thing {
    enum thing_kind kind;
    float x, y;
    float radius;
    float dx, dy, mass;
};

#endif
