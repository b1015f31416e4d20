#include "app/doctor/doctor.h"

#include "app/doctor/advice.h"
#include "base/clock.h"
#include "base/memory.h"
#include "term/graphics/kitty_codec.h"

#include <stdio.h>
#include <string.h>

#define CLICK_INTERVAL_US (500 * US_PER_MS)
#define CLICK_SPEED_PX 10.0F

static void report_terminal(const struct findings *findings)
{
    const struct display *display = &findings->display;
    printf("Terminal:   %s, %d columns by %d rows, ", findings->terminal.name, display->columns,
           display->rows);
    if (display->colors > 0)
        printf("%d colours\n", display->colors);
    else
        printf("no colour\n");
    if (strcmp(findings->term, findings->terminal.name) != 0)
        printf("            (it stands in for TERM=%s, which this host does not know)\n",
               findings->term);

    static const char *const glyphs[] = {[GLYPHS_BRAILLE] = "braille, 8 dots a cell",
                                         [GLYPHS_BLOCKS] = "half blocks, 2 dots a cell",
                                         [GLYPHS_ASCII] = "ASCII"};
    printf("Glyphs:     %s, in the locale %s\n", glyphs[display->glyphs],
           findings->terminal.locale);
}

static void report_pixels(const struct terminal_facts *facts, bool queries)
{
    const struct graphics_support *support = &facts->support;
    const struct cell_size cell = support_cell_size(support);
    if (!queries || !facts->support_known)
        printf("Pixels:     unknown, without answers from the terminal\n");
    else if (facts->graphics == GRAPHICS_CELLS)
        printf("Pixels:     none: %s\n", facts->why_cells);
    else
        printf("Pixels:     %s%s%s, with cells of %d by %d\n",
               support->kitty ? "kitty graphics" : "",
               support->kitty && support->sixel ? " and " : "", support->sixel ? "sixel" : "",
               cell.width, cell.height);
}

static void report_keyboard(const struct findings *findings, const struct settings *settings)
{
    if (findings->terminal.key_releases)
        printf("Keyboard:   kitty protocol: releases are reported, and two arrows steer at once\n");
    else
        printf("Keyboard:   legacy (%s): holds are inferred from repeats\n",
               settings->terminal.legacy_keys ? "--keys legacy" : "no kitty protocol");
}

static void report_link(const struct findings *findings)
{
    const double trip_ms = (double)findings->terminal.round_trip_us / US_PER_MS;
    const enum multiplexer multiplexer = findings->terminal.multiplexer;
    if (trip_ms < 0)
        printf("Round trip: unknown, as the terminal does not answer\n");
    else if (multiplexer == MULTIPLEXER_MOSH)
        printf("Round trip: %.1f ms to mosh, which itself drops frames to fit the link\n", trip_ms);
    else if (multiplexer != MULTIPLEXER_NONE)
        printf("Round trip: %.1f ms to %s, which hides the link behind it\n", trip_ms,
               multiplexer_name(multiplexer));
    else
        printf("Round trip: %.1f ms; frames are paced to the link\n", trip_ms);
}

static void report_sound(const struct sound_status *sound)
{
    static const char *const routes[] = {[ROUTE_NONE] = "none",
                                         [ROUTE_BELL] = "the terminal bell, with no left or right",
                                         [ROUTE_DEVICE] = "stereo, on this machine's device",
                                         [ROUTE_LISTENER] = "stereo, through a listener"};
    printf("Sound:      %s\n", routes[sound->route]);
    if (sound->route != ROUTE_LISTENER && sound->detail[0] != '\0')
        printf("            (%s)\n", sound->detail);
    if (sound->listener_trouble[0] != '\0')
        printf("Listener:   none can attach: %s\n", sound->listener_trouble);
}

/* The click of the classic ball on the floor, `across` the way from left to right. */
static struct click click_at(const struct click_style *style, float across)
{
    struct ball ball = {.radius = 16, .mass = 16 * 16};
    const struct world world = {
        .rules = {.width = 800, .height = 600}, .balls = &ball, .ball_count = 1};
    const struct impact impact = {
        .hit = HIT_BOTTOM,
        .x = ball.radius + across * (world.rules.width - 2 * ball.radius),
        .y = world.rules.height - ball.radius,
        .speed = CLICK_SPEED_PX,
    };
    return click_from_impact(style, &world, &impact);
}

static void play_sides(struct findings *findings, struct sound *sound,
                       const struct click_style *style)
{
    static const char *const sides[] = {"left", "middle", "right"};
    printf("Playing:   ");
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        const struct click click = click_at(style, (float)i / 2);
        const bool ring = sound_play(sound, &click, true, clock_now_us());
        printf(" %s%s", sides[i], ring && findings->has_terminal ? "\a" : "");
        fflush(stdout);
        findings_serve_sound(findings, sound, clock_now_us() + CLICK_INTERVAL_US);
    }
    printf("\n");
}

static void examine_sound(struct findings *findings, const struct settings *settings)
{
    fflush(stdout);
    struct sound *sound = sound_open(&settings->sound, clock_now_us());
    sound_set_bell_flashes(sound, findings->terminal.bell_flashes);
    findings_serve_sound(findings, sound, CLOCK_NEVER);
    report_sound(&findings->sound);
    const enum sound_route route = findings->sound.route;
    if (route != ROUTE_NONE)
        play_sides(findings, sound, &settings->click);
    /* A device can open and then never play. */
    if (findings->sound.route != route)
        report_sound(&findings->sound);
    sound_close(sound);
}

void doctor_run(const struct settings *settings)
{
    struct findings findings = {0};
    findings_read_environment(&findings);
    if (!findings_probe_terminal(&findings, &settings->terminal))
        return;
    if (findings.has_terminal) {
        report_terminal(&findings);
        report_pixels(&findings.terminal, settings->terminal.queries);
        report_keyboard(&findings, settings);
        report_link(&findings);
    } else {
        printf("Terminal:   none: %s\n", findings.terminal_error.text);
    }
    if (!kitty_codec_is_built())
        printf("Build:      without zlib, so it has no kitty graphics\n");
    examine_sound(&findings, settings);
    advice_print(&findings, settings);
}
