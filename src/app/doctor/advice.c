#include "app/doctor/advice.h"

#include <stdio.h>
#include <string.h>

/* Each returns whether it had anything to say. */

static bool advise(const char *reason, const char *command)
{
    printf("\n%s\n    %s\n", reason, command);
    return true;
}

/* A command for the user's own machine, that reaches this one the way they did. */
static bool advise_ssh(const struct findings *findings, const char *reason, const char *before,
                       const char *after)
{
    const bool usual_port = findings->port[0] == '\0' || strcmp(findings->port, "22") == 0;
    char command[512];
    snprintf(command, sizeof command, "%s%s%s %s %s", before, usual_port ? "" : " -p ",
             usual_port ? "" : findings->port, findings->login, after);
    return advise(reason, command);
}

static bool advise_on_terminal(const struct findings *findings, const struct settings *settings)
{
    const bool remote = findings->login[0] != '\0';
    if (!findings->has_terminal && remote)
        return advise_ssh(findings, "To play, ask ssh for a terminal:", "ssh -t", "happyball");
    if (!findings->has_terminal)
        return advise("To play, use a terminal that can move its cursor. Without one:",
                      "happyball --headless --at 0:right --trace -");

    bool advised = false;
    if (strcmp(findings->term, findings->terminal.name) != 0 && remote)
        advised = advise_ssh(findings, "To teach this host your terminal, run at your own desk:",
                             "infocmp -x | ssh", "tic -x -");
    if (findings->display.glyphs == GLYPHS_ASCII && settings->terminal.glyphs == GLYPHS_AUTO)
        advised =
            advise("For a round ball, if your terminal shows UTF-8:", "LC_ALL=C.UTF-8 happyball");
    if (findings->terminal.graphics != GRAPHICS_CELLS &&
        settings->terminal.graphics == GRAPHICS_CELLS)
        advised = advise("For shaded balls and smooth lines:", "happyball --graphics auto");
    /* mosh drops frames by itself, and at one's own desk there is no link to be slow. */
    const enum multiplexer multiplexer = findings->terminal.multiplexer;
    const bool unpaced =
        findings->terminal.round_trip_us < 0 ||
        (remote && multiplexer != MULTIPLEXER_NONE && multiplexer != MULTIPLEXER_MOSH);
    if (unpaced && settings->terminal.max_rate == 0)
        advised =
            advise("The link's speed cannot be measured from here. Only if the picture falls "
                   "behind\nyour keys, cap the bytes a second. Halve the cap until it keeps up:",
                   "happyball --max-rate 50000");
    return advised;
}

static bool advise_on_sound(const struct findings *findings, const struct settings *settings)
{
    const struct sound_status *sound = &findings->sound;
    if (sound->route == ROUTE_LISTENER)
        return false;
    if (settings->sound.mode == AUDIO_BELL || settings->sound.mode == AUDIO_NONE)
        return advise("Stereo sound is turned off by an option. To turn it on:",
                      "happyball --audio auto");
    if (sound->route == ROUTE_NONE && findings->terminal.bell_flashes)
        advise("GNU screen shows the bell as a flash, so it is not rung. After Ctrl-A Ctrl-G:",
               "happyball --audio bell");
    if (sound->listener_trouble[0] != '\0')
        advise("For a listener, give both it and the game a private directory:",
               "mkdir -p -m 700 ~/.happyball && export XDG_RUNTIME_DIR=~/.happyball");
    if (findings->login[0] != '\0')
        return advise_ssh(findings,
                          "To hear it at your own desk, run there, in another window (on a Mac or "
                          "with sox,\nend it with: play -q --buffer 1024 -t wav -):",
                          "ssh", "happyball --listen | paplay --latency-msec=40");
    if (sound->route == ROUTE_DEVICE)
        return sound->listener_trouble[0] != '\0';
    advise("To see the sound devices, one of which --device NAME can choose:",
           "happyball --list-devices");
    return advise("Or to play through any other player, run in another window:",
                  "happyball --listen | paplay --latency-msec=40");
}

void advice_print(const struct findings *findings, const struct settings *settings)
{
    const bool on_terminal = advise_on_terminal(findings, settings);
    const bool on_sound = advise_on_sound(findings, settings);
    if (!on_terminal && !on_sound)
        advise("Nothing to improve. To play:", "happyball");
}
