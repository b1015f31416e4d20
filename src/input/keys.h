/* Which key a byte or a control sequence stands for, in the legacy and the kitty protocol. */
#ifndef INPUT_KEYS_H
#define INPUT_KEYS_H

#include "input/event.h"

enum { CSI_MAX_PARAMETERS = 16, CSI_MAX_PARTS = 3 };

/* CSI, a private marker, parameters split by ';' and their parts by ':', and a final byte. */
struct csi {
    uint8_t marker, final;
    bool foreign; /* it has bytes that nothing we understand has */
    uint32_t numbers[CSI_MAX_PARAMETERS][CSI_MAX_PARTS];
};

struct key_event keys_from_character(uint32_t codepoint);
struct key_event keys_from_ss3(uint8_t final);

/* Its `key` is 0 if the sequence is no key. With `releases`, a bare CSI A is a press. */
struct key_event keys_from_csi(const struct csi *csi, bool releases);

#endif
